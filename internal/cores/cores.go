// Package cores shares a job among the processor's cores, so that its result does not depend on how many there are.
//
// A job is a series of parts. Workers take the parts in order, and finish them in any order. A worker only reads what
// is shared, and writes to what is its own or its part's. Whatever has an effect that order can change, such as writing
// output, waits until the part is delivered: by one worker at a time, and in the order of the parts.
package cores

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
)

// Workers returns how many workers a job deserves, if each needs so large a share of it to repay its start.
// A limit of zero means all cores.
func Workers(limit, size, share int) int {
	if size < 2*share {
		return 1
	}
	return max(1, min(cmp.Or(limit, runtime.GOMAXPROCS(0)), size/share))
}

// Job is work in parts.
type Job struct {
	// Workers is at least 1. The caller is worker 0, so a job with one worker starts no goroutine.
	Workers int
	Parts   int
	// Window, unless zero, bounds the parts that are begun and not yet delivered. So a part can keep its result
	// in slot part % Window.
	Window int
	Do     func(worker, part int)
	// Deliver may be nil. If it returns false, the job ends early.
	Deliver func(part int) bool
}

// progress is how far a job has come.
type progress struct {
	Job
	sync.Mutex
	changed    sync.Cond
	taken      int
	delivered  int
	done       []bool // by part % Window
	ended      bool
	inDelivery bool
	failure    error // a helper's panic
}

// Run does the job, and returns when all its goroutines have ended. A panic on any of them goes on in the caller.
func (job Job) Run() {
	job.Window = cmp.Or(job.Window, job.Parts)
	p := &progress{Job: job, done: make([]bool, job.Window)}
	p.changed.L = p
	var helpers sync.WaitGroup
	defer func() {
		p.update(func() { p.ended = true })
		helpers.Wait()
		if p.failure != nil {
			panic(p.failure)
		}
	}()
	for worker := 1; worker < min(job.Workers, job.Parts); worker++ {
		helpers.Go(func() {
			defer p.keepPanic()
			p.work(worker)
		})
	}
	p.work(0)
}

func (p *progress) work(worker int) {
	for {
		part, step := p.next(worker)
		switch step {
		case do:
			p.Do(worker, part)
			p.update(func() { p.done[part%p.Window] = true })
		case deliver:
			goOn := p.Deliver == nil || p.Deliver(part)
			p.update(func() {
				p.done[part%p.Window] = false
				p.delivered++
				p.inDelivery = false
				p.ended = p.ended || !goOn
			})
		default:
			return
		}
	}
}

type step uint8

const (
	leave step = iota
	do
	deliver
)

// next waits until there is something for a worker to do.
func (p *progress) next(worker int) (part int, what step) {
	p.Lock()
	defer p.Unlock()
	isCaller := worker == 0
	for {
		switch {
		case p.ended, p.delivered == p.Parts:
			return 0, leave
		case !p.inDelivery && p.done[p.delivered%p.Window]: // Any worker will do, as the caller may be on a slow part.
			p.inDelivery = true
			return p.delivered, deliver
		case p.taken < min(p.Parts, p.delivered+p.Window):
			p.taken++
			return p.taken - 1, do
		case p.taken == p.Parts && !isCaller:
			return 0, leave
		}
		p.changed.Wait()
	}
}

func (p *progress) update(change func()) {
	p.Lock()
	change()
	p.Unlock()
	p.changed.Broadcast()
}

// keepPanic ends the job, where a helper's panic would end the process.
func (p *progress) keepPanic() {
	if cause := recover(); cause != nil {
		failure := fmt.Errorf("%v\n%s", cause, debug.Stack())
		p.update(func() { p.ended, p.failure = true, failure })
	}
}
