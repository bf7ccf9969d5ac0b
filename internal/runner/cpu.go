// A run on the CPU: the shaders are loaded by host/cpu.c, which gets a struct spv2ir_job, or by host/draw.c.

package runner

import (
	"context"
	"math"
	"time"
)

// namedSet is the set of the buffers that only an address reaches. Their bindings count up.
const namedSet = math.MaxUint32

func runOnCPU(ctx context.Context, w *workshop, shaders []Shader, job *Job) (Times, error) {
	var m memory
	root := m.add(nil, 0)
	placed, err := m.place(job, 0)
	if err != nil {
		return Times{}, err
	}
	host, described := "cpu.c", root
	if job.Draw != nil {
		host, described = "draw.c", m.add(nil, 0)
		err = job.Draw.describe(&m, root, described, shaders)
		if err != nil {
			return Times{}, err
		}
	}
	placed.describeToCPU(&m, described)

	start := time.Now()
	recipes := []recipe{hostRecipe(host)}
	for _, shader := range shaders {
		recipes = append(recipes, libraryRecipe(shader))
	}
	paths, err := w.make(ctx, recipes...)
	if err != nil {
		return Times{}, err
	}
	times := Times{Compile: time.Since(start)}

	c, _, err := startChild(ctx, paths...)
	if err != nil {
		return Times{}, err
	}
	w.remove() // so that not even a SIGKILL leaves it
	times.Dispatch, err = c.exchange(&m, job)
	err = c.finish(ctx, err)
	job.Printed = <-c.printed
	return times, err
}

// describeToCPU lays out the struct spv2ir_job of include/spv2ir.h.
func (p placedJob) describeToCPU(m *memory, job *block) {
	list := m.add(nil, 0)
	for i, buffer := range p.Buffers {
		set, binding := buffer.Set, buffer.Number
		// A kernel would take a descriptor of set 0 for one of its arguments.
		if buffer.Kind == Named || buffer.Kind == Descriptor && p.Range.Dimensions != 0 {
			set, binding = namedSet, uint32(i)
		}
		list.put(set, binding, p.addressOf(i), p.buffers[i].size())
	}
	job.put(list, uint32(len(p.Buffers)), p.Groups, p.push, p.push.size())
	job.put(p.Range.Dimensions, p.Range.GroupSize, p.Range.Offset)
	p.describeImages(m, job)
}
