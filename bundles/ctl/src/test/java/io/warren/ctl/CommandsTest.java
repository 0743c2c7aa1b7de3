package io.warren.ctl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.api.admin.Admin;
import io.warren.api.definition.PasswordHash;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine.Model.CommandSpec;

/** What needs no node. */
class CommandsTest {
    private static final Pattern SHELL_WORD = Pattern.compile("'[^']*'|\\S+");

    private static final Supplier<Admin> DOWN = () -> {
        throw new Failure(ExitCode.UNAVAILABLE, "down");
    };

    private final RecordingCaller caller = new RecordingCaller();

    static Set<String> commands() {
        return Repertoire.names();
    }

    @ParameterizedTest
    @MethodSource("commands")
    void everyExampleInTheHelpIsAccepted(String command) throws IOException {
        assertThat(run(command, "--help")).isZero();
        List<String> examples =
                out().lines().filter(line -> line.startsWith("  warrenctl ")).toList();

        assertThat(examples).isNotEmpty();
        for (String example : examples) {
            String[] words = SHELL_WORD
                    .matcher(example)
                    .results()
                    .map(MatchResult::group)
                    .skip(1)
                    .takeWhile(word -> !List.of("<", ">", "|").contains(word))
                    .map(word -> word.replace("'", ""))
                    .toArray(String[]::new);
            assertThat(run(words)).as(() -> example + "\n" + err()).isIn(ExitCode.OK, ExitCode.UNAVAILABLE);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "list_queus, list_queues",
        "list-queues, list_queues",
        "user_add, add_user",
        "stauts, status",
        "list_queues nmae, name",
        "list_queues name messages_redy, messages_ready",
        "set_policy --prority 1 a b c, --priority"
    })
    void aMistypedWordGetsASuggestion(String line, String meant) throws IOException {
        assertThat(run(line.split(" "))).isEqualTo(ExitCode.USAGE);
        assertThat(err()).contains("Did you mean '" + meant + "'?");
    }

    @Test
    void aWordLikeNoOtherGetsNone() throws IOException {
        assertThat(run("xyzzy\033[2J")).isEqualTo(ExitCode.USAGE);
        assertThat(err()).doesNotContain("Did you mean").contains("xyzzy\\u001b[2J");
    }

    @Test
    void anArgumentWithAnAtSignIsNotAFile(@TempDir Path folder) throws IOException {
        String password = "@" + Files.writeString(folder.resolve("words"), "other");

        assertThat(run("-q", "hash_password", password)).isZero();

        assertThat(new PasswordHash(PasswordHash.Algorithm.SHA256, out().strip()).matches(password))
                .isTrue();
    }

    @Test
    void theClientKnowsWhichCommonOptionsTakeAValue() {
        assertThat(CommandSpec.forAnnotatedObject(new CommonOptions()).options().stream()
                        .filter(option -> option.arity().min() > 0)
                        .flatMap(option -> Stream.of(option.names())))
                .containsExactlyInAnyOrderElementsOf(Words.VALUED);
    }

    @Test
    void optionsAreFoundOnEitherSideOfTheCommandButNotAfterTwoDashes() {
        Words words = new Words(List.of("-p", "-n", "--url=u", "add_user", "-n=node", "--", "--url", "x"));

        assertThat(words.command()).isEqualTo("add_user");
        assertThat(words.option("-n", "--node")).isEqualTo("node");
        assertThat(words.option("--url")).isEqualTo("u");
        assertThat(words.without("--url").all()).containsExactly("-p", "-n", "add_user", "-n=node", "--", "--url", "x");
    }

    @Test
    void commandsOptionsAndColumnsAreCompleted() {
        assertThat(Commands.complete(List.of("-q", "list_q"), DOWN)).containsExactly("list_queues");
        assertThat(Commands.complete(List.of("delete_queue", "--if"), DOWN))
                .containsExactly("--if-empty", "--if-unused");
        assertThat(Commands.complete(List.of("list_queues", "-p", "v", "name", "messages_r"), DOWN))
                .containsExactly("messages_ready");
        assertThat(Commands.complete(List.of("status", "--formatter", "j"), DOWN))
                .containsExactly("json");
        assertThat(Commands.complete(List.of("purge_queue", ""), DOWN)).isEmpty();
    }

    private int run(String... words) throws IOException {
        return Commands.run(List.of(words), caller, DOWN);
    }

    private String out() {
        return caller.out.toString(UTF_8);
    }

    private String err() {
        return caller.err.toString(UTF_8);
    }
}
