// Completion for zsh, as a file to put on its fpath.

package describe

import (
	"fmt"
	"strings"
)

// zshEscaper makes text safe inside the single quotes, and the fields, of a specification for _arguments.
var zshEscaper = strings.NewReplacer(`'`, `'\''`, `\`, `\\`, `[`, `\[`, `]`, `\]`, `:`, `\:`)

// Zsh returns a function's body that completes the program's command lines.
func (p *Program) Zsh() string {
	var out strings.Builder
	fmt.Fprintf(&out, "#compdef %s\n\nlocal command=\n((CURRENT == 2)) || command=$words[2]\ncase $command in\n",
		p.Name)
	for _, command := range p.Subcommands {
		fmt.Fprintf(&out, "  %s)\n    shift words\n    ((CURRENT--))\n", command.Name)
		zshArguments(&out, command)
	}
	fmt.Fprintf(&out, "  *)\n    ((CURRENT > 2)) || compadd %s\n", p.subcommandNames())
	zshArguments(&out, p.Command)
	return out.String() + "esac\n"
}

func zshArguments(out *strings.Builder, command Command) {
	out.WriteString("    _arguments \\\n")
	for _, flag := range command.Flags {
		for _, spelling := range flag.spellings() {
			joint, value := "", ""
			if flag.Placeholder != "" {
				joint, value = "+", ":"+zshEscaper.Replace(flag.Placeholder)+":"+zshAction(flag.Takes)
				if strings.HasPrefix(spelling, "--") {
					joint = "="
				}
			}
			fmt.Fprintf(out, "      '*%s%s[%s]%s' \\\n", spelling, joint, zshEscaper.Replace(flag.Help), value)
		}
	}
	fmt.Fprintf(out, "      '*:argument:%s' ;;\n", zshAction(command.Takes))
}

func zshAction(values Values) string {
	switch {
	case values.Files:
		return "_files"
	case values.Words != nil:
		return "(" + values.list() + ")"
	}
	return " " // shows the placeholder
}
