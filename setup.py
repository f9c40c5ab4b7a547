"""What pyproject.toml cannot say: a package that has no folder of its own, and which ABI the kernel is built for."""

import sysconfig
from glob import glob

from setuptools import Extension, find_packages, setup

STABLE_ABI = not sysconfig.get_config_var("Py_GIL_DISABLED")  # a free-threaded Python has none

KERNEL = Extension(
    "hashlang.detector.model._kernel",
    sources=["hashlang/detector/model/_kernel.c"],
    depends=sorted(glob("hashlang/detector/model/*.h")),
    define_macros=[("Py_LIMITED_API", "0x030B0000")] if STABLE_ABI else [],
    py_limited_api=STABLE_ABI,
    optional=True,  # without a compiler, numpy gives the same answers more slowly
)

setup(
    # In a wheel, hashlang/templates holds the repository's own files, for `hashlang init`.
    packages=[*find_packages(include=["hashlang*"]), "hashlang.templates"],
    package_dir={"hashlang.templates": "."},
    script_name="setup.py",  # which keeps this file out of them
    ext_modules=[KERNEL],
    options={"bdist_wheel": {"py_limited_api": "cp311"}} if STABLE_ABI else {},
)
