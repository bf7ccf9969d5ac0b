//go:build !linux

package files

func createWhole(Content) (done bool) { return false }
