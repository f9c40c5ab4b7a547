"""Model-written snippets that several tests share."""

from imports import ROOT

CORPUS = ROOT / "examples" / "corpus"
SAVED = ROOT / "tests" / "saved"
GO = 'package main\n\nimport "fmt"\n\nfunc main() {\n\ttotal := 0\n\tfmt.Println(total)\n}\n'
PYTHON = 'import os\n\ndef sizes(folder):\n    for name in os.listdir(folder):\n        print(f"{name}")\n'
CPP = "#include <vector>\n\nstd::vector<int> sizes;\nfor (auto& size : sizes) std::cout << size << std::endl;\n"
PROSE = "The ferry leaves at noon, so we should pack the car before breakfast.\n"
