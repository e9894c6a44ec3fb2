"""The peer on FastMCP. Usage: server.py PORT session|stateless"""

import sys

import uvicorn
from fastmcp import FastMCP
from typing_extensions import TypedDict


class Row(TypedDict):
    code: str
    name: str
    plant: str
    on_hand: int
    price: float


class Table(TypedDict):
    rows: list[Row]


server = FastMCP("bench")


# Both are coroutines, since a plain function would be handed to a thread.
@server.tool(annotations={"readOnlyHint": True}, output_schema=None)
async def echo(text: str) -> str:
    return text


@server.tool(annotations={"readOnlyHint": True})
async def table(rows: int) -> Table:
    return {
        "rows": [
            {
                "code": f"{index:08}",
                "name": "Hex bolt M8 × 40, zinc plated",
                "plant": "울산",
                "on_hand": index,
                "price": 19.99,
            }
            for index in range(rows)
        ]
    }


uvicorn.run(
    server.http_app(json_response=True, stateless_http=sys.argv[2] == "stateless"),
    host="127.0.0.1",
    port=int(sys.argv[1]),
    loop="uvloop",
    http="httptools",
    log_level="warning",
    access_log=False,
)
