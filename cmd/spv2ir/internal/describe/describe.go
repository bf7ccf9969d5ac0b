// Package describe turns a program's commands and flags into a manual page and into completions for shells.
// Since they come from the flags that are parsed, they cannot fall behind.
package describe

import (
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

// Program is a command with subcommands, which come as its first argument.
type Program struct {
	Command
	Version     string
	Subcommands []Command
	Sections    []Section // close the manual page
}

// Command is one way to run a program.
type Command struct {
	Name, Summary string
	Arguments     string // as in "[flags] FILE"
	Details       string // paragraphs; an indented line is shown as it is
	Flags         []Flag
	Takes         Values
}

// Section is a titled part of the manual page. Its text has the form of Details.
type Section struct{ Title, Text string }

// Flag is an option. One without a placeholder takes no value.
type Flag struct {
	Name, Letter string
	Placeholder  string
	Help         string
	Takes        Values
}

// Values is what a shell can offer for an argument. No word may need quotes.
type Values struct {
	Files bool
	Words []string
}

// filePlaceholders are those of the flags whose value may be the name of a file.
var filePlaceholders = []string{"FILE", "PATH", "DATA"}

// Flags describes sets of flags. The choices give the values that a flag takes, by its name.
func Flags(choices map[string][]string, sets ...*pflag.FlagSet) []Flag {
	var flags []Flag
	for _, set := range sets {
		set.VisitAll(func(flag *pflag.Flag) {
			placeholder, help := pflag.UnquoteUsage(flag)
			if flag.NoOptDefVal != "" {
				placeholder = ""
			}
			if flag.Value.Type() == "string" && flag.DefValue != "" {
				help += " (default " + flag.DefValue + ")"
			}
			words := slices.Compact(slices.Sorted(slices.Values(choices[flag.Name])))
			flags = append(flags, Flag{
				Name: flag.Name, Letter: flag.Shorthand, Placeholder: placeholder, Help: help,
				Takes: Values{Files: slices.Contains(filePlaceholders, placeholder), Words: words},
			})
		})
	}
	return append(flags, Flag{Name: "help", Letter: "h", Help: "print the usage"})
}

// spellings returns the ways to type a flag.
func (f Flag) spellings() []string {
	if f.Letter == "" {
		return []string{"--" + f.Name}
	}
	return []string{"-" + f.Letter, "--" + f.Name}
}

func (v Values) list() string { return strings.Join(v.Words, " ") }

func (p *Program) subcommandNames() string {
	var names []string
	for _, command := range p.Subcommands {
		names = append(names, command.Name)
	}
	return strings.Join(names, " ")
}
