# Bash completion for hp32. Options and shipped programs come from the program's own help.

_hp32() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}
    local commands="run keys check list trace profile hanoi help merge shrink" command= earlier names=
    for earlier in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        [[ -z $command && " $commands " == *" $earlier "* ]] && command=$earlier
    done

    COMPREPLY=()
    if [[ $before == --model ]]; then
        names="32s 32sii expanded 33s"
    elif [[ $word == -* ]]; then
        names=$("${COMP_WORDS[0]}" $command --help | grep -oE -e '--[a-z][a-z0-9-]+' | sort -u)
    else
        mapfile -t COMPREPLY < <(compgen -f -- "$word")
        [[ -z $command && $before != --* ]] && names=$commands
        [[ $before == --state ]] || names+=" $("${COMP_WORDS[0]}" --help | sed -n 's/^Shipped programs://p')"
    fi
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -W "$names" -- "$word" | sort -u)
}

complete -o filenames -F _hp32 hp32
