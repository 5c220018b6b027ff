"""Usage: client.py CLASSPATH MAIN. Prints a program's first steps, then its output."""
import json
import sys
from subprocess import PIPE, Popen
from typing import Any

server = Popen(["jvmspec", "serve"], stdin=PIPE, stdout=PIPE, encoding="utf-8")

def call(method: str, **params: object) -> Any:
    assert server.stdin and server.stdout
    print(json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}), file=server.stdin, flush=True)
    answer = json.loads(server.stdout.readline())
    if "error" in answer:
        raise RuntimeError(answer["error"]["message"])
    return answer["result"]

start = call("load", classpath=[sys.argv[1]], main=sys.argv[2], args=[])["state"]
for event in call("step", state=start, count=10, skip=True)["events"]:
    print(event["pc"], event.get("op"), event["stack"])
print(call("run", state=start)["outcome"]["stdout"], end="")  # `start` is still the start
