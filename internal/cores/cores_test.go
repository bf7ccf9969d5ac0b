package cores_test

import (
	"fmt"
	"runtime"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/spv2ir/spv2ir/internal/cores"
)

func TestCoresDeliverInOrderThroughTheWindow(t *testing.T) {
	const parts, window = 1000, 5
	for _, workers := range []int{1, 2, 9} {
		var slots [window]int
		var got, want []int
		cores.Job{
			Workers: workers, Parts: parts, Window: window,
			Do: func(_, part int) {
				for range part % 7 {
					runtime.Gosched()
				}
				slots[part%window] = part * part
			},
			Deliver: func(part int) bool {
				got = append(got, slots[part%window])
				return true
			},
		}.Run()
		for part := range parts {
			want = append(want, part*part)
		}
		assert.Equal(t, want, got, "%d workers", workers)
	}
}

func TestCoresStopWhenDeliveryDoes(t *testing.T) {
	var begun atomic.Int32
	cores.Job{
		Workers: 3, Parts: 1000, Window: 4,
		Do:      func(_, _ int) { begun.Add(1) },
		Deliver: func(part int) bool { return part < 10 },
	}.Run()
	assert.LessOrEqual(t, int(begun.Load()), 10+4)
}

func TestCoresPassAHelpersPanicToTheCaller(t *testing.T) {
	begun := make(chan struct{})
	defer func() { assert.Contains(t, fmt.Sprint(recover()), "in the helper") }()
	cores.Job{Workers: 2, Parts: 2, Do: func(worker, _ int) {
		if worker == 0 {
			<-begun
			return
		}
		close(begun)
		panic("in the helper")
	}}.Run()
}

func TestCoresTakeNoParts(t *testing.T) {
	cores.Job{Workers: 2, Do: func(_, _ int) { t.Error("there is no part") }}.Run()
}

func TestCoresFollowTheSizeOfTheJob(t *testing.T) {
	assert.Equal(t, 1, cores.Workers(8, 199, 100))
	assert.Equal(t, 3, cores.Workers(8, 350, 100))
	assert.Equal(t, 8, cores.Workers(8, 5000, 100))
	assert.Equal(t, runtime.GOMAXPROCS(0), cores.Workers(0, 1<<30, 1))
}
