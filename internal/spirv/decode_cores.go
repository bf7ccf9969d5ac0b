// Nearly every instruction in a function can be decoded without those of other functions, or even of its own.
// So the cores decode a large module's bodies ahead. What they cannot do, such as a switch, whose literals are as wide
// as its selector, or anything faulty, they leave to the pass in order.

package spirv

import "github.com/spv2ir/spv2ir/internal/cores"

const (
	instsPerPart   = 4 << 10
	instsPerWorker = 4 * instsPerPart
)

// decodeAhead decodes what it can of the parts after that of the current instruction. It defines no id.
func (d *decoder) decodeAhead(current int, starts []uint32, maxCores int) {
	workers := cores.Workers(maxCores, len(d.m.Insts)-current, instsPerWorker)
	if workers == 1 {
		return
	}
	skipped := current/instsPerPart + 1
	m, words, kept := d.m, d.words, d.kept
	cores.Job{Workers: workers, Parts: 1 + len(starts) - skipped, Do: func(_, part int) {
		part += skipped
		ahead := decoder{m: m, words: words, kept: kept, isAhead: true}
		at := starts[part-1]
		for i := part * instsPerPart; i < min((part+1)*instsPerPart, len(m.Insts)); i++ {
			in := &m.Insts[i]
			in.Index, in.Offset = uint32(i), at
			ahead.instruction(in)
			if ahead.problem != "" || in.Malformed {
				*in = Inst{}
			}
			at = uint32(ahead.end)
		}
	}}.Run()
}
