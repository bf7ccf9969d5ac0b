// Command floor only reads a file. No checker that is written in Go can take less time.
package main

import "os"

func main() {
	if _, err := os.ReadFile(os.Args[1]); err != nil {
		os.Exit(1)
	}
}
