"""Past each stated limit comes one refusal, in a process that may not grow large."""

import json
import struct
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest

CAPPED = """
import contextlib, io, json, resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
from game.cli.main import main
for command in json.loads(sys.argv[1]):
    with contextlib.redirect_stderr(io.StringIO()) as said:
        status = main(command.split())
    print(json.dumps([status, said.getvalue()]))
"""
REFUSED = {
    "simulate --adversary killer --arms 101": "2 to 100",
    "simulate --adversary killer --arms 1e12": "2 to 100",
    "simulate --adversary killer --rounds 100000001": "100,000,000",
    "simulate --adversary killer --runs 1000001": "1,000,000",
    "simulate --adversary killer --rounds 1e8 --save out.rigged": "1,000,000",
    "simulate --adversary killer --rounds 1e8 --switches 1000": "switches",
    "play --rounds 1000001": "1,000,000",
    "play --arms 100 --rounds 200001": "200,000",
    "simulate --adversary long.toml": "10,000",
    "simulate --adversary huge.toml": "limit",
    "simulate --adversary huge.csv": "500 MB",
    "simulate --adversary wide.csv": "100",
    "simulate --adversary claims.npy": "claims.npy",
    "simulate --adversary bomb.xlsx": "500 MB",
    "export bomb.rigged -o out.csv": "500 MB",
    "export huge.rigged -o out.csv": "500 MB",
    "lab sweep:rounds=1e9 -o out.csv": "rounds must be",
    "lab disc:dimensions=21 -o out.csv": "2 to 20",
    "grade . --roster huge.csv -o out.csv": "5 MB",
    "host huge.toml --listen 127.0.0.1": "limit",
}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_every_limit_refuses_under_a_cap_on_memory(tmp_path):
    for name in ("huge.toml", "huge.csv", "huge.rigged"):
        with (tmp_path / name).open("wb") as file:
            file.truncate(3 * 10**9)
    (tmp_path / "long.toml").write_text("[[stage]]\npay = [1, 0]\nrounds = 1\n" * 10_001)
    (tmp_path / "wide.csv").write_text((",".join(["0.5"] * 101) + "\n") * 3)
    with (tmp_path / "claims.npy").open("wb") as file:
        header = {"descr": "<f8", "fortran_order": False, "shape": (10**9, 2)}
        np.lib.format.write_array_header_1_0(file, header)
    for name in ("bomb.xlsx", "bomb.rigged"):
        with zipfile.ZipFile(tmp_path / name, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("game.json", bytes(1000))
        data = bytearray((tmp_path / name).read_bytes())
        struct.pack_into("<I", data, data.index(b"PK\x01\x02") + 24, 4 * 10**9)  # its unpacked size
        (tmp_path / name).write_bytes(data)
    root = str(Path(__file__).parents[2])
    command = [
        sys.executable,
        "-c",
        f"import sys; sys.path.insert(0, {root!r})\n{CAPPED}",
        json.dumps(list(REFUSED)),
    ]
    done = subprocess.run(
        command, cwd=tmp_path, capture_output=True, text=True, timeout=100, check=True
    )
    for (asked, words), line in zip(REFUSED.items(), done.stdout.splitlines(), strict=True):
        status, said = json.loads(line)
        assert (status, said.count("\n"), words in said) == (2, 1, True), (asked, said)
