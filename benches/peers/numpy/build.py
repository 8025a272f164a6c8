"""build.py LIBRARY: compiles sorts.c against this interpreter and its numpy."""
import json
import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import numpy

libraries = sysconfig.get_config_var("LIBDIR")
subprocess.run(
    [
        os.environ.get("CC", "cc"), "-O2", "-shared", "-fPIC",
        Path(__file__).with_name("sorts.c"), "-o", sys.argv[1],
        f"-DINTERPRETER={json.dumps(sys.executable, ensure_ascii=False)}",
        f"-I{sysconfig.get_path('include')}", f"-I{numpy.get_include()}",
        f"-L{libraries}", f"-Wl,-rpath,{libraries}", f"-lpython{sysconfig.get_config_var('LDVERSION')}",
    ],
    check=True,
)
