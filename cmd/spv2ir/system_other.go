//go:build !linux

package main

import "os"

func preferHugePages(int) {}

var openFile = os.OpenFile
