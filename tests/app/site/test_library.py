from linreg_app.site.library import EXTENSION, LIBRARY, module_index


def test_each_module_is_found_in_the_archive_of_its_package():
    expected = {
        "wave.pyc": ("wave", "standard"),
        "xml/dom/__init__.pyc": ("xml.dom", "xml"),
        "email/mime/__init__.pyc": ("email.mime", "standard"),
        "encodings/gb18030.pyc": ("encodings.gb18030", "encodings"),
        "site-packages/segno/__init__.pyc": ("segno", "segno"),
        f"site-packages/numpy/random/mtrand{EXTENSION}": ("numpy.random.mtrand", "numpy-random"),
        f"site-packages/speedy/md{EXTENSION}": ("speedy.md", "speedy"),
    }
    not_modules = ["site-packages/speedy/md.pyc", "site-packages/segno/py.typed"]
    index = module_index([f"{LIBRARY}/{path}" for path in [*expected, *not_modules]])
    assert index == {
        name: (f"lib-{group}.bin", f"{LIBRARY}/{path}") for path, (name, group) in expected.items()
    }
