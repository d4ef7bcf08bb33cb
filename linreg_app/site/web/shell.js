// What the page says while it loads. This is inline and in old syntax, because it must work where
// nothing else does: after a failed download, and in a browser too old for the rest.

/* eslint-disable no-var */
window.linregShell = (function () {
  var PATIENCE_MS = 30000;
  var plan = JSON.parse(document.getElementById("lab-plan").textContent);
  var shell = document.querySelector(".lab-shell");
  var status = document.getElementById("lab-status");
  var meanwhile = document.getElementById("lab-meanwhile");
  var bar = shell.querySelector("progress");
  var retry = shell.querySelector("button");
  var card = shell.querySelector(".lab-loading");
  var stopped = false;
  var failed = false;
  var watchdog;

  // The step is outside a link's checksum, and trackers append their own pairs after it.
  var link = location.hash
    .slice(1)
    .replace(/^(v=\d+)&step=\d+&/, "$1&")
    .replace(/(&check=\w+)[&?].*/, "$1");
  var published = publishedHere();
  var asked = (/&lang=(\w+)/.exec(link) || [])[1];
  var language = [
    published ? published.language : asked,
    navigator.language.toLowerCase().split("-")[0],
    "en",
  ].filter(function (code) {
    return Object.keys(plan.sentences).indexOf(code) >= 0;
  })[0];
  var sentences = plan.sentences[language];

  // The published lab whose short address this is, if any. A chat app may have added to its end.
  function publishedHere() {
    var name = location.hash.slice(1).split(/[&?]/)[0];
    try {
      name = decodeURIComponent(name);
    } catch (error) {
      console.info(error);
    }
    name = name.toLowerCase().replace(/[\s.,;:!)。，]+$/, "");
    return Object.keys(plan.published).indexOf(name) >= 0 ? plan.published[name] : null;
  }

  function say(sentence) {
    if (status.textContent !== sentences["loader." + sentence])
      status.textContent = sentences["loader." + sentence];
  }

  function progress(sentence, share) {
    if (stopped) return;
    say(sentence);
    bar.hidden = false;
    retry.hidden = true;
    if (share === undefined) bar.removeAttribute("value");
    else bar.value = share;
    clearTimeout(watchdog);
    watchdog = setTimeout(function () {
      say("slow");
      retry.hidden = false;
    }, PATIENCE_MS);
  }

  function stop() {
    stopped = true;
    clearTimeout(watchdog);
  }

  function fail(sentence) {
    if (failed) return;
    failed = true;
    stop();
    if (!shell.parentNode) document.body.appendChild(card);
    say(sentence);
    status.setAttribute("role", "alert");
    bar.hidden = meanwhile.hidden = true;
    retry.hidden = ["too_old", "unsupported", "needs_host"].indexOf(sentence) >= 0;
  }

  // Passes from Chrome 111, Firefox 121 and Safari 16.4.
  function recentEnough() {
    return (
      window.WebAssembly &&
      window.DecompressionStream &&
      [].toSorted &&
      CSS.supports("selector(:has(a))") &&
      CSS.supports("color", "color-mix(in srgb, red, red)")
    );
  }

  document.documentElement.lang = plan.language_tags[language];
  document.title = shell.querySelector("h1").textContent = sentences.title;
  meanwhile.textContent = sentences["loader.meanwhile"];
  retry.textContent = sentences["loader.retry"];
  // A browser remembers a module that failed to load for as long as the page lives.
  retry.onclick = function () {
    location.reload();
  };
  if (location.protocol === "file:") fail("needs_host");
  else if (!recentEnough()) fail("too_old");
  else progress("downloading", 0);

  var previews = plan.previews[language];
  var preview = published
    ? published.previews[language]
    : Object.keys(previews).indexOf(link) >= 0 && previews[link];
  if (preview && location.protocol !== "file:") {
    var early = document.createElement("link");
    early.as = "fetch";
    early.crossOrigin = "anonymous";
    early.href = plan.folders.app + "/" + preview;
    early.rel = "preload";
    document.head.appendChild(early);
  }

  return {
    plan: plan,
    link: link,
    language: language,
    preview: preview,
    publishedHere: publishedHere,
    controls: shell.querySelector(".lab-controls"),
    stage: shell.querySelector(".lab-stage"),
    able: !stopped,
    progress: progress,
    fail: fail,
    previewShown: function () {
      meanwhile.hidden = stopped;
    },
    remove: function () {
      stop();
      shell.remove();
    },
  };
})();
