// The load generator. It reads a Job on stdin and prints a Report, or fails at the first wrong reply.
package main

import (
	"encoding/json"
	"log"
	"os"
	"slices"
	"sync"
	"syscall"
	"time"
	"unsafe"
)

type Job struct {
	Address string
	// A whole HTTP request, which holds firstID once.
	Request string
	// For a server whose reply is fixed.
	SameID      bool
	Expected    Expected
	Connections int
	Seconds     float64
	// The processes whose time is counted.
	Pids []int
}

type Report struct {
	// Sent also has the calls from before the clock started.
	Sent        int     `json:"sent"`
	Calls       int     `json:"calls"`
	Seconds     float64 `json:"seconds"`
	ProcessorMs float64 `json:"processorMs"`
	P50Ms       float64 `json:"p50Ms"`
	P99Ms       float64 `json:"p99Ms"`
	ReplyBytes  int     `json:"replyBytes"`
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func milliseconds(span time.Duration) float64 { return span.Seconds() * 1000 }

// By the clock of clock_getcpuclockid(3), which also counts threads that have ended.
func processorTime(pids []int) (sum time.Duration) {
	for _, pid := range pids {
		var used syscall.Timespec
		clock := uintptr(^pid<<3 | 2)
		_, _, failure := syscall.Syscall(syscall.SYS_CLOCK_GETTIME, clock, uintptr(unsafe.Pointer(&used)), 0)
		if failure != 0 {
			log.Fatalf("The clock of process %d: %v", pid, failure)
		}
		sum += time.Duration(used.Nano())
	}
	return sum
}

func main() {
	log.SetFlags(0)
	var job Job
	check(json.NewDecoder(os.Stdin).Decode(&job))

	// One call on each connection comes first, so that neither connecting nor parsing is timed.
	checker := &Checker{expected: job.Expected}
	callers := make([]*Caller, job.Connections)
	for index := range callers {
		callers[index] = dial(&job, checker)
		callers[index].call()
	}

	var group sync.WaitGroup
	waits := make([][]time.Duration, len(callers))
	before, start := processorTime(job.Pids), time.Now()
	for index, caller := range callers {
		group.Go(func() {
			for len(waits[index]) == 0 || time.Since(start).Seconds() < job.Seconds {
				waits[index] = append(waits[index], caller.call())
			}
		})
	}
	group.Wait()
	elapsed, used := time.Since(start), processorTime(job.Pids)-before

	all := slices.Concat(waits...)
	slices.Sort(all)
	check(json.NewEncoder(os.Stdout).Encode(Report{
		Sent:        len(all) + len(callers),
		Calls:       len(all),
		Seconds:     elapsed.Seconds(),
		ProcessorMs: milliseconds(used),
		P50Ms:       milliseconds(all[len(all)/2]),
		P99Ms:       milliseconds(all[len(all)*99/100]),
		ReplyBytes:  callers[0].body.Len(),
	}))
}
