// The peer on the official Go SDK. Usage: peer PORT session|stateless [UPSTREAM]
// With an upstream's program it is a bare relay to that, on stdio.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"os"
	"os/exec"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type Echo struct {
	Text string `json:"text"`
}

type Size struct {
	Rows uint `json:"rows"`
}

type Row struct {
	Code   string  `json:"code"`
	Name   string  `json:"name"`
	Plant  string  `json:"plant"`
	OnHand int     `json:"on_hand"`
	Price  float64 `json:"price"`
}

type Table struct {
	Rows []Row `json:"rows"`
}

var identity = &mcp.Implementation{Name: "bench", Version: "1.0"}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func text(text string) []mcp.Content { return []mcp.Content{&mcp.TextContent{Text: text}} }

func echo(_ context.Context, _ *mcp.CallToolRequest, in Echo) (*mcp.CallToolResult, any, error) {
	return &mcp.CallToolResult{Content: text(in.Text)}, nil, nil
}

// It fills in the result itself. The SDK would parse a returned Table again, to validate it.
func table(_ context.Context, _ *mcp.CallToolRequest, in Size) (*mcp.CallToolResult, any, error) {
	rows := make([]Row, in.Rows)
	for index := range rows {
		rows[index] = Row{fmt.Sprintf("%08d", index), "Hex bolt M8 × 40, zinc plated", "울산", index, 19.99}
	}
	data, err := json.Marshal(Table{rows})
	return &mcp.CallToolResult{Content: text(string(data)), StructuredContent: Table{rows}}, nil, err
}

func addTools(server *mcp.Server) {
	reads := &mcp.ToolAnnotations{ReadOnlyHint: true}
	output := must(jsonschema.For[Table](nil))
	mcp.AddTool(server, &mcp.Tool{Name: "echo", Annotations: reads}, echo)
	mcp.AddTool(server, &mcp.Tool{Name: "table", Annotations: reads, OutputSchema: output}, table)
}

func addRelay(server *mcp.Server, program string) {
	transport := &mcp.CommandTransport{Command: exec.Command(program)}
	// The older era has less to write and read in each message.
	era := &mcp.ClientSessionOptions{ProtocolVersion: "2025-11-25"}
	upstream := must(mcp.NewClient(identity, nil).Connect(context.Background(), transport, era))
	relay := func(ctx context.Context, call *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return upstream.CallTool(ctx, &mcp.CallToolParams{Name: call.Params.Name, Arguments: call.Params.Arguments})
	}
	for _, tool := range must(upstream.ListTools(context.Background(), nil)).Tools {
		server.AddTool(tool, relay)
	}
}

func main() {
	server := mcp.NewServer(identity, nil)
	if len(os.Args) > 3 {
		addRelay(server, os.Args[3])
	} else {
		addTools(server)
	}
	options := &mcp.StreamableHTTPOptions{Stateless: os.Args[2] == "stateless", JSONResponse: true}
	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, options)
	log.Fatal(http.ListenAndServe("127.0.0.1:"+os.Args[1], handler))
}
