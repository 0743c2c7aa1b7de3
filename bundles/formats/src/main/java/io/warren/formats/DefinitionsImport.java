package io.warren.formats;

import io.warren.api.ReplyCode;
import io.warren.api.admin.DefinitionsAdmin;
import io.warren.api.admin.InvalidDefinitionsException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Imports definitions files, all or nothing. */
public final class DefinitionsImport {
    private DefinitionsImport() {}

    /**
     * Imports the files as one, so that each may refer to what another defines.
     *
     * @param virtualHost the one that everything goes into, whatever the files say; null for files of a whole broker
     * @return a line for each thing that was passed over or has no effect, such as {@code file.json:12:5: text}
     * @throws BrokerException PRECONDITION_FAILED, whose detail has such a line for every mistake
     */
    public static List<String> apply(
            List<DefinitionsFile> files, @Nullable String virtualHost, DefinitionsAdmin admin) {
        Draft draft = new Draft();
        files.forEach(file -> new DefinitionsReader(file.name, virtualHost, draft).read(file.json));
        if (draft.mistakes.isEmpty()) {
            try {
                draft.remarks.addAll(draft.locate(admin.importAll(draft.definitions)));
                return lines(draft.remarks);
            } catch (InvalidDefinitionsException refusal) {
                draft.mistakes.addAll(draft.locate(refusal.mistakes()));
            }
        } else if (draft.complete) {
            draft.mistakes.addAll(draft.locate(admin.check(draft.definitions)));
        }
        List<String> mistakes = lines(draft.mistakes);
        String count = mistakes.size() == 1 ? "a mistake" : mistakes.size() + " mistakes";
        throw ReplyCode.PRECONDITION_FAILED.because(
                "the definitions have " + count + ", so nothing was imported:\n" + String.join("\n", mistakes));
    }

    private static List<String> lines(List<Finding> findings) {
        return findings.stream()
                .sorted(Finding.IN_FILE_ORDER)
                .map(Finding::toString)
                .toList();
    }
}
