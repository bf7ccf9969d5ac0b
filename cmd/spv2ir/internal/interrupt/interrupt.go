// Package interrupt lets the command tidy up before a signal ends it.
//
// The process still ends by that signal, and not with an exit status, because that is how a shell knows to
// leave its loop. No signal is caught until there is something to tidy, so a plain check pays nothing.
package interrupt

import (
	"context"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"
)

// A Guard stands between the signals and the work of one command. Its methods may be called concurrently.
type Guard struct {
	interrupted context.Context // It ends when a signal arrives.
	interrupt   context.CancelFunc
	steps       sync.RWMutex // Each shielded step holds it for reading, and an interrupt takes it for good.
	temporary   sync.Map     // The keys are the paths to remove.

	start       sync.Once
	signals     chan os.Signal
	brokenPipes chan os.Signal
	watching    sync.WaitGroup
}

// NewGuard makes a guard, which the caller must Close.
func NewGuard() *Guard {
	interrupted, interrupt := context.WithCancel(context.Background())
	return &Guard{interrupted: interrupted, interrupt: interrupt}
}

// Prepare starts to catch signals in the background, for a caller that will soon need a shield.
// Catching them starts two threads, which takes as long as lowering a small shader.
func (g *Guard) Prepare() { go g.start.Do(g.catchSignals) }

// ShieldLong is Shield for a step that takes a while. An interrupt cancels its context, and then waits for it.
func (g *Guard) ShieldLong(ctx context.Context, step func(context.Context)) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stop := context.AfterFunc(g.interrupted, cancel)
	defer stop()
	g.Shield(func() { step(ctx) })
}

// Shield runs a short step that a signal waits for. After an interrupt, it does not return.
func (g *Guard) Shield(step func()) {
	g.start.Do(g.catchSignals)
	g.steps.RLock()
	step()
	g.steps.RUnlock()
	if g.interrupted.Err() != nil {
		select {}
	}
}

// RemoveOnInterrupt marks a file as temporary. Call it in the shielded step that creates the file.
func (g *Guard) RemoveOnInterrupt(path string) { g.temporary.Store(path, nil) }

// Forget takes the mark off a file that is gone.
func (g *Guard) Forget(path string) { g.temporary.Delete(path) }

// Close gives the signals back. If one has already arrived, it ends the process.
func (g *Guard) Close() {
	g.start.Do(func() {}) // This waits for Prepare, or stops it from starting.
	if g.signals == nil {
		return
	}
	signal.Stop(g.brokenPipes)
	signal.Stop(g.signals)
	close(g.signals)
	g.watching.Wait()
}

func (g *Guard) catchSignals() {
	g.signals = make(chan os.Signal, 1)
	for _, sig := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		// Asking for a signal that the parent ignores would undo nohup.
		if !signal.Ignored(sig) {
			signal.Notify(g.signals, sig)
		}
	}
	// While SIGPIPE is caught, a write to a closed pipe fails, and does not end the process on the spot.
	g.brokenPipes = make(chan os.Signal, 1)
	signal.Notify(g.brokenPipes, syscall.SIGPIPE)
	g.watching.Go(g.watch)
}

func (g *Guard) watch() {
	sig, arrived := <-g.signals
	if !arrived {
		return
	}
	g.interrupt()
	g.steps.Lock()
	for path := range g.temporary.Range {
		_ = os.Remove(path.(string))
	}
	endBy(sig.(syscall.Signal))
}

// endBy sends the signal again, now with its usual effect.
func endBy(sig syscall.Signal) {
	signal.Reset(sig)
	self, err := os.FindProcess(os.Getpid())
	if err == nil && self.Signal(sig) == nil {
		time.Sleep(10 * time.Second) // Another thread may be the one to receive it.
	}
	// Windows has no way to send it. This is the status that a shell would report.
	os.Exit(128 + int(sig))
}
