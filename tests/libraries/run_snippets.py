"""Runs each file named on standard input, and writes to argv[1] the traceback of each, or null.

One interpreter runs them all, since importing the libraries takes longer than any snippet.
"""

import json
import runpy
import sys
import traceback
import warnings
from pathlib import Path

warnings.simplefilter("ignore")
results = {}
for path in sys.stdin.read().splitlines():
    try:
        runpy.run_path(path)
        results[path] = None
    except (Exception, SystemExit):
        results[path] = traceback.format_exc()
Path(sys.argv[1]).write_text(json.dumps(results))
