// Completion for bash. It needs no package of helpers: bash itself offers files wherever the function offers nothing.

package describe

import (
	"fmt"
	"strings"
)

// Bash cuts --flag=value into three words, so the flag may be two words back.
const bashScript = `_%[1]s() {
  local word=${COMP_WORDS[COMP_CWORD]} flag=${COMP_WORDS[COMP_CWORD - 1]} command= words= files=
  if [[ $word == = ]]; then
    word=
  elif [[ $flag == = ]]; then
    flag=${COMP_WORDS[COMP_CWORD - 2]}
  fi
  ((COMP_CWORD == 1)) || command=${COMP_WORDS[1]}
  case $command in
%[2]s  esac
  if ((COMP_CWORD == 1)) && [[ $word != -* ]]; then
    words='%[3]s'
  fi
  COMPREPLY=($(compgen -W "$words" -- "$word"))
  if [[ $files && ${#COMPREPLY[@]} -gt 0 ]]; then
    compopt -o filenames 2>/dev/null
    local IFS=$'\n'
    COMPREPLY+=($(compgen -f -- "$word"))
  fi
}
complete -o default -F _%[1]s %[1]s
`

// Bash returns a script that completes the program's command lines.
func (p *Program) Bash() string {
	var cases strings.Builder
	for _, command := range p.Subcommands {
		bashCase(&cases, command.Name, command)
	}
	bashCase(&cases, "*", p.Command)
	return fmt.Sprintf(bashScript, p.Name, cases.String(), p.subcommandNames())
}

func bashCase(out *strings.Builder, pattern string, command Command) {
	fmt.Fprintf(out, "    %s)\n      case $flag:$word in\n", pattern)
	var all []string
	for _, flag := range command.Flags {
		all = append(all, flag.spellings()...)
		if flag.Placeholder != "" {
			fmt.Fprintf(out, "        %s:*) %s ;;\n", strings.Join(flag.spellings(), ":* | "), bashOffer(flag.Takes))
		}
	}
	fmt.Fprintf(out, "        *:-*) %s ;;\n", bashOffer(Values{Words: all}))
	fmt.Fprintf(out, "        *) %s ;;\n      esac ;;\n", bashOffer(command.Takes))
}

func bashOffer(values Values) string {
	if values.Files {
		return "files=yes"
	}
	return "words='" + values.list() + "'"
}
