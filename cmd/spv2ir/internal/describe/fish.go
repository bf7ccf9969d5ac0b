// Completion for fish.

package describe

import (
	"fmt"
	"strings"
)

// The function tells whether the first argument is one of some subcommands. A later one of that name is a file.
const fishPrelude = `function __%[1]s_runs
    set -l words (commandline -opc)
    contains -- "$words[2]" $argv
end
`

var fishEscaper = strings.NewReplacer(`\`, `\\`, `'`, `\'`)

// Fish returns a script that completes the program's command lines.
func (p *Program) Fish() string {
	var out strings.Builder
	fmt.Fprintf(&out, fishPrelude, p.Name)
	fishCommand(&out, fmt.Sprintf("complete -c %[1]s -n 'not __%[1]s_runs %s'", p.Name, p.subcommandNames()), p.Command)
	for _, command := range p.Subcommands {
		fmt.Fprintf(&out, "complete -c %s -n 'test (count (commandline -opc)) = 1' -a %s -d '%s'\n",
			p.Name, command.Name, fishEscaper.Replace(command.Summary))
		fishCommand(&out, fmt.Sprintf("complete -c %[1]s -n '__%[1]s_runs %s'", p.Name, command.Name), command)
	}
	return out.String()
}

// fishCommand writes a line for each flag of a command, and one for its arguments. Each begins with the prefix.
func fishCommand(out *strings.Builder, prefix string, command Command) {
	for _, flag := range command.Flags {
		out.WriteString(prefix + " -l " + flag.Name)
		if flag.Letter != "" {
			out.WriteString(" -s " + flag.Letter)
		}
		if flag.Placeholder != "" {
			out.WriteString(" -r" + fishOffer(flag.Takes))
		}
		fmt.Fprintf(out, " -d '%s'\n", fishEscaper.Replace(flag.Help))
	}
	if !command.Takes.Files {
		out.WriteString(prefix + fishOffer(command.Takes) + "\n")
	}
}

func fishOffer(values Values) string {
	if values.Files {
		return " -F"
	}
	return " -f -a '" + values.list() + "'"
}
