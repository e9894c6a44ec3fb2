package main

import (
	"bufio"
	"bytes"
	"log"
	"net"
	"net/http"
	"strconv"
	"sync/atomic"
	"time"
)

// All ids have as many digits as this one, so a request's length never changes.
const firstID = 1_000_000_000

var calls atomic.Int64

// A Caller makes one call at a time on a connection that it keeps open.
type Caller struct {
	connection net.Conn
	reader     *bufio.Reader
	checker    *Checker
	request    []byte
	id         []byte // Lies within request.
	sameID     bool
	body       bytes.Buffer
}

func dial(job *Job, checker *Checker) *Caller {
	connection, err := net.Dial("tcp", job.Address)
	check(err)
	check(connection.SetDeadline(time.Now().Add(time.Duration(job.Seconds+120) * time.Second)))
	request, id := []byte(job.Request), []byte(strconv.Itoa(firstID))
	at := bytes.LastIndex(request, id)
	return &Caller{
		connection: connection,
		reader:     bufio.NewReaderSize(connection, 64<<10),
		checker:    checker,
		request:    request,
		id:         request[at : at+len(id)],
		sameID:     job.SameID,
	}
}

// Returns the time until the reply's last byte.
func (c *Caller) call() time.Duration {
	if !c.sameID {
		strconv.AppendInt(c.id[:0], firstID+calls.Add(1), 10)
	}
	start := time.Now()
	_, err := c.connection.Write(c.request)
	check(err)
	response, err := http.ReadResponse(c.reader, nil)
	check(err)
	c.body.Reset()
	_, err = c.body.ReadFrom(response.Body)
	check(err)
	wait := time.Since(start)

	if response.StatusCode != http.StatusOK {
		log.Fatalf("Status %d: %.500s", response.StatusCode, c.body.Bytes())
	}
	if err := c.checker.check(messageOf(c.body.Bytes()), c.id); err != nil {
		log.Fatalf("A wrong reply to call %s: %v: %.500s", c.id, err, c.body.Bytes())
	}
	return wait
}

// The body itself, or the event of a stream that holds a message.
func messageOf(body []byte) []byte {
	if bytes.HasPrefix(body, []byte("{")) {
		return body
	}
	for line := range bytes.Lines(body) {
		if bytes.HasPrefix(line, []byte("data: {")) {
			return line[len("data: "):]
		}
	}
	return body
}
