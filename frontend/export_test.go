package frontend

import "github.com/spv2ir/spv2ir/internal/check"

var StricterWithVersion = stricterWithVersion

// SharingWorkspace tries the bodies of every module on three cores, a function at a time.
func SharingWorkspace() *Workspace {
	return &Workspace{sharing: check.Sharing{Workers: 3, PartSize: 1}}
}

func (w *Workspace) PassedTrial() bool { return w.passedTrial }
