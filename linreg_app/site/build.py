"""`linreg site DIR`: gather the parts of the static site and write them."""

from collections.abc import Callable, Sequence
from pathlib import Path

from linreg_app.site import frontend, page
from linreg_app.site.app_layer import APP, app_files, streamlit_options
from linreg_app.site.archive import files_under
from linreg_app.site.folder import Files, check_folder, part_name, write_site
from linreg_app.site.licences import licences
from linreg_app.site.node import check_node
from linreg_app.site.packages import PINS, fetch
from linreg_app.site.pictures import first_pictures
from linreg_app.site.published import Published, keep_files, published_labs
from linreg_app.site.python import STARTERS, browser_python
from linreg_app.wording.text import Text
from linreg_core.errors import InputError

PLOTLY = {
    "plotly.js-basic-dist-min": "plotly-basic.min.js",
    "plotly.js-gl3d-dist-min": "plotly-gl3d.min.js",
}


def build_site(
    folder: Path, report: Callable[[str], None], lab_files: Sequence[Path] = (), t: Text | None = None
) -> list[Published]:
    """Build the site into `folder`, telling `report` of each stage as it begins. Returns its labs."""
    t = t or Text()
    try:
        check_folder(folder)
        labs = published_labs(folder, lab_files, t.language)
        check_node()
        files = _site_files(labs, report, t)
        report(t("site.build.write", folder=folder))
        write_site(folder, files)
        keep_files(folder, labs)
    except OSError as error:
        raise InputError("site.cannot_write", path=error.filename or folder, reason=error.strerror) from error
    return labs


def _site_files(labs: list[Published], report: Callable[[str], None], t: Text) -> Files:
    packages = {name: fetch(pin, report) for name, pin in PINS.items()}
    stlite = packages["@stlite/browser"] / "build"
    python = browser_python(report)
    report(t("site.build.previews"))
    pictures = first_pictures(labs)
    report(t("site.build.app"))
    parts = {
        "app": app_files(python)
        | _read(page.WEB / "loader", "")
        | {Path(name).name: (page.WEB.parent / name).read_bytes() for name in STARTERS}
        | _read(APP / "player" / "assets", "player/")
        | pictures.files,
        "plotly": {file: (packages[name] / file).read_bytes() for name, file in PLOTLY.items()},
        "python": _read(python.site, "")
        | {"zstddec.js": (packages["zstddec"] / "dist/zstddec.mjs").read_bytes()},
        "stlite": frontend.frontend_files(stlite),
    }
    folders = {kind: part_name(kind, files) for kind, files in parts.items()}
    files = {f"{folders[kind]}/{name}": content for kind in parts for name, content in parts[kind].items()}
    plan = page.Plan(
        folders=folders,
        previews=pictures.by_link,
        published=pictures.by_name,
        first_screen=frontend.first_screen(stlite),
        font_size=streamlit_options()["theme.baseFontSize"],
    )
    files["licences.txt"] = licences(packages, list(parts["stlite"])).encode()
    files |= page.entry_files(plan, files)
    # GitHub Pages would otherwise leave out the files whose names start with an underscore.
    return files | {".nojekyll": b""}


def _read(folder: Path, prefix: str) -> Files:
    return {prefix + name: path.read_bytes() for name, path in files_under(folder).items()}
