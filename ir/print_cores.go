package ir

// Most of a large module's text is its definitions. Each core prints runs of them into memory, and those are
// written out in order.

import (
	"errors"

	"github.com/spv2ir/spv2ir/internal/cores"
)

// runsPerWorker is the least that repays the start of a worker.
const runsPerWorker = 8

func (p *printer) definitions() {
	workers := cores.Workers(p.Cores, len(p.runs)+1, runsPerWorker)
	if workers == 1 {
		p.definitionsIn(p.symbols)
		return
	}
	p.flush()
	drafts := make([]*printer, 3*workers)
	for i := range drafts {
		drafts[i] = &printer{Module: p.Module, numbering: p.numbering, w: noRoom{}, limit: maxDraft}
	}
	cores.Job{
		Workers: workers, Parts: len(p.runs) + 1, Window: len(drafts),
		Do: func(_, run int) {
			draft := drafts[run%len(drafts)]
			if draft.out == nil {
				draft.out = make([]byte, 0, chunk)
			}
			draft.out, draft.err = draft.out[:0], nil
			draft.definitionsIn(p.run(run))
		},
		Deliver: func(run int) bool {
			draft := drafts[run%len(drafts)]
			if draft.err == nil {
				p.write(draft.out)
			} else { // It is too long to keep in memory, so it is printed again, a chunk at a time.
				p.definitionsIn(p.run(run))
				p.flush()
			}
			return p.err == nil
		},
	}.Run()
}

// maxDraft bounds the text of a run that waits in memory.
const maxDraft = 8 * chunk

// noRoom is where a draft goes once it has passed maxDraft.
type noRoom struct{}

func (noRoom) Write([]byte) (int, error) { return 0, errors.ErrUnsupported }

// run returns the symbols of run i.
func (p *printer) run(i int) []symbol {
	symbols := p.symbols
	if i < len(p.runs) {
		symbols = symbols[:p.runs[i]]
	}
	if i > 0 {
		symbols = symbols[p.runs[i-1]:]
	}
	return symbols
}

func (p *printer) definitionsIn(symbols []symbol) {
	for i := 0; i < len(symbols) && p.err == nil; i++ {
		if v := symbols[i].value; p.Entry(v) != 0 {
			p.definition(v)
		}
	}
}
