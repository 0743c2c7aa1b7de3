package io.warren.api.admin;

import java.util.List;
import java.util.stream.Collectors;

/** An import was refused. */
public final class InvalidDefinitionsException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient List<Remark> mistakes;

    public InvalidDefinitionsException(List<Remark> mistakes) {
        super(mistakes.stream().map(Remark::text).collect(Collectors.joining("\n")));
        this.mistakes = List.copyOf(mistakes);
    }

    public List<Remark> mistakes() {
        return mistakes;
    }
}
