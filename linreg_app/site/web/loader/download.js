// A worker that downloads Python's large files, all at once, and unpacks them. It is a worker of
// its own so that unpacking holds nothing up, and its memory is given back when it has finished.

function fetcher(sizes) {
  const total = (lengths) => Object.values(lengths).reduce((sum, length) => sum + length);
  const arrived = {};
  let told = 0;
  function note(address, length) {
    arrived[address] += length;
    const share = total(arrived) / total(sizes);
    if (share === 1 || share - told > 0.01) postMessage({ share: (told = share) });
  }
  async function attempt(address, cache) {
    arrived[address] = 0;
    const response = await fetch(address, { cache });
    if (!response.ok) throw new Error(`${address}: status ${response.status}`);
    const counter = new TransformStream({
      transform(chunk, output) {
        note(address, chunk.length);
        output.enqueue(chunk);
      },
    });
    const content = new Uint8Array(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
    if (content.length !== sizes[address]) throw new Error(`${address} is not the file that was expected`);
    return content;
  }
  // A school's filter can answer in a file's place, and the browser may have kept that answer.
  return (address) => attempt(address, "default").catch(() => attempt(address, "reload"));
}

async function zstdDecoder(address) {
  const decoder = new (await import(address)).ZSTDDecoder();
  await decoder.init();
  return decoder;
}

// `sizes` has the length of each file by its address.
onmessage = async ({ data: { sizes, zstd } }) => {
  const download = fetcher(sizes);
  const decoder = zstdDecoder(zstd);
  const deliver = async (address) => {
    const packed = await download(address);
    const content = (await decoder).decode(packed).buffer;
    postMessage({ address, content }, [content]);
  };
  try {
    await Promise.all([decoder, ...Object.keys(sizes).map(deliver)]);
  } catch (error) {
    postMessage({ failure: error.message });
  }
  close();
};
