# Completion for warrenctl. Load it after compinit with: source <(warrenctl completion zsh)
_warrenctl() {
  local -a candidates
  candidates=(${(f)"$(${~words[1]} --timeout 3 autocomplete -- "${(@Q)words[2,CURRENT]}" 2>/dev/null)"})
  compadd -a candidates || _files
}
compdef _warrenctl warrenctl
