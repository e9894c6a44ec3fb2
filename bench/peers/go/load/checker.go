package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
)

// A result has one text block. That holds Text, or the JSON of Data, its structured content.
type Expected struct {
	Text string
	Data any
}

// A Checker parses the first reply, which must come alone. Any later one passes at once if it has
// the same bytes around its own id, and is parsed otherwise.
type Checker struct {
	expected   Expected
	head, tail []byte
}

func (c *Checker) check(message, id []byte) error {
	if rest, same := bytes.CutPrefix(message, c.head); same && c.head != nil {
		if rest, same = bytes.CutPrefix(rest, id); same && bytes.Equal(rest, c.tail) {
			return nil
		}
	}
	err := c.parse(message, id)
	if err == nil && c.head == nil {
		c.head, c.tail, _ = bytes.Cut(bytes.Clone(message), id)
	}
	return err
}

func (c *Checker) parse(message, id []byte) error {
	var reply struct {
		ID     json.RawMessage
		Result struct {
			IsError           bool
			Content           []struct{ Type, Text string }
			StructuredContent any
		}
	}
	if err := json.Unmarshal(message, &reply); err != nil {
		return err
	}
	result := reply.Result
	switch {
	case !bytes.Equal(reply.ID, id):
		return errors.New("it has another id")
	case result.IsError || len(result.Content) != 1 || result.Content[0].Type != "text":
		return errors.New("it is not a result with one text block")
	case !reflect.DeepEqual(result.StructuredContent, c.expected.Data):
		return errors.New("its structured content differs")
	case !c.expected.isText(result.Content[0].Text):
		return errors.New("its text differs")
	}
	return nil
}

func (e Expected) isText(text string) bool {
	if e.Data == nil {
		return text == e.Text
	}
	var data any
	return json.Unmarshal([]byte(text), &data) == nil && reflect.DeepEqual(data, e.Data)
}
