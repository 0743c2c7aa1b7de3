# Completion for warrenctl. Load it with: source <(warrenctl completion bash)
_warrenctl() {
  local candidate words
  # COMP_WORDS is split at every : and @, which URLs and node names hold.
  read -r -a words <<<"${COMP_LINE:0:COMP_POINT}"
  [[ ${COMP_LINE:COMP_POINT-1:1} != " " ]] || words+=("")
  local typed=${words[${#words[@]}-1]}
  local settled=${typed%"$2"}
  COMPREPLY=()
  while IFS= read -r candidate; do
    COMPREPLY+=("$(printf %q "${candidate#"$settled"}")")
  done < <("${1/#\~/$HOME}" --timeout 3 autocomplete -- "${words[@]:1}" 2>/dev/null)
}
complete -o default -F _warrenctl warrenctl
