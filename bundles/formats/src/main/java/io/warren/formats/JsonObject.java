package io.warren.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warren.api.BrokerException;
import io.warren.api.message.FieldTable;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object whose fields are read by type, as leniently as RabbitMQ reads them: null is absent, an object may be an array of
 * pairs, and a flag or an integer may be in quotes. A field that is missing or of another type is refused with a {@link
 * BrokerException}, PRECONDITION_FAILED, that gives its name and place but never its value.
 */
public final class JsonObject {
    record Member(Object value, Place place) {}

    private final Map<String, Member> members;
    private final Place place;
    private final BiConsumer<Place, String> mistakes;

    JsonObject(Map<String, Member> members, Place place) {
        this(members, place, JsonObject::refuse);
    }

    private JsonObject(Map<String, Member> members, Place place, BiConsumer<Place, String> mistakes) {
        this.members = members;
        this.place = place;
        this.mistakes = mistakes;
    }

    private static void refuse(Place place, String mistake) {
        throw place.refuse(mistake);
    }

    /** Parses within the limits of {@link Json}. No text at all is an empty object, as a request without a body is. */
    public static JsonObject parse(byte[] json) {
        if (json.length == 0) {
            return new JsonObject(Map.of(), Place.START);
        }
        if (JsonTree.parseOrRefuse(json) instanceof JsonObject object) {
            return object;
        }
        throw Place.START.refuse("expected a JSON object");
    }

    public static JsonObject parse(String json) {
        return parse(json.getBytes(UTF_8));
    }

    /** This object, but it reports each mistake and goes on with a stand-in value, so that all of them can be listed. */
    JsonObject reportingTo(BiConsumer<Place, String> listener) {
        return new JsonObject(members, place, listener);
    }

    Place place() {
        return place;
    }

    Place placeOf(String name) {
        Member member = members.get(name);
        return member == null ? place : member.place();
    }

    Set<String> names() {
        return members.keySet();
    }

    /** Reports a field's mistake, which is worded to follow its name. */
    void mistake(String name, String mistake) {
        mistakes.accept(placeOf(name), "'" + name + "' " + mistake);
    }

    /** The field as it was parsed. */
    @Nullable
    Object raw(String name) {
        Member member = members.get(name);
        return member == null || member.value() == Json.NULL ? null : member.value();
    }

    public boolean has(String name) {
        return raw(name) != null;
    }

    /** Text that must be there. */
    public String text(String name) {
        require(name);
        return text(name, "");
    }

    public String text(String name, String absent) {
        return read(name, "text", absent, value -> value instanceof String text ? text : null);
    }

    public boolean flag(String name, boolean absent) {
        return read(name, "true or false", absent, value -> switch (value.toString()) {
            case "true" -> Boolean.TRUE;
            case "false" -> Boolean.FALSE;
            default -> null;
        });
    }

    /** An integer that must be there. */
    public long integer(String name) {
        require(name);
        return integer(name, 0);
    }

    public long integer(String name, long absent) {
        return read(name, "an integer", absent, JsonObject::integerOf);
    }

    /** An array of words, or words with commas between them; none if it is absent. */
    public List<String> words(String name) {
        return read(name, "an array of words, or words with commas between them", List.of(), JsonObject::wordsOf);
    }

    /** An object, which is empty if it is absent. */
    public JsonObject object(String name) {
        Place at = placeOf(name);
        return read(name, "an object", new JsonObject(Map.of(), at), value -> objectOf(value, at))
                .reportingTo(mistakes);
    }

    /** An object as a table, which is empty if it is absent. */
    public FieldTable table(String name) {
        return fieldValue(name, object(name)) instanceof FieldTable table ? table : FieldTable.EMPTY;
    }

    /** A value of any type, which must be there, as {@link Json#parse} gives it. */
    public Object value(String name) {
        require(name);
        return fieldValue(name, Objects.requireNonNullElse(raw(name), Json.NULL));
    }

    void require(String name) {
        if (!has(name)) {
            mistake(name, "is missing");
        }
    }

    private <T> T read(String name, String expected, T absent, Function<Object, @Nullable T> conversion) {
        Object value = raw(name);
        if (value == null) {
            return absent;
        }
        T converted = conversion.apply(value);
        if (converted == null) {
            mistake(name, "must be " + expected);
            return absent;
        }
        return converted;
    }

    private Object fieldValue(String name, Object parsed) {
        try {
            return toFieldValue(parsed);
        } catch (BrokerException longName) {
            mistake(name, "has a key that is longer than 255 bytes");
            return Json.NULL;
        }
    }

    static Object toFieldValue(Object parsed) {
        if (parsed instanceof JsonObject object) {
            Map<String, Object> entries = new LinkedHashMap<>();
            object.members.forEach((name, member) -> entries.put(name, toFieldValue(member.value())));
            return entries.isEmpty() ? FieldTable.EMPTY : FieldTable.of(entries);
        }
        return parsed instanceof List<?> elements
                ? elements.stream().map(JsonObject::toFieldValue).toList()
                : parsed;
    }

    /** {@code rabbitmqctl export_definitions} writes some objects as arrays of pairs. */
    private static @Nullable JsonObject objectOf(Object value, Place place) {
        if (!(value instanceof List<?> pairs)) {
            return value instanceof JsonObject object ? object : null;
        }
        Map<String, Member> members = new LinkedHashMap<>();
        for (Object element : pairs) {
            if (!(element instanceof List<?> pair && pair.size() == 2 && pair.get(0) instanceof String name)) {
                return null;
            }
            members.put(name, new Member(pair.get(1), place));
        }
        return new JsonObject(members, place);
    }

    private static @Nullable Long integerOf(Object value) {
        try {
            return Long.valueOf(value.toString());
        } catch (NumberFormatException other) {
            return null;
        }
    }

    private static @Nullable List<String> wordsOf(Object value) {
        List<?> words = value instanceof String text
                ? Arrays.asList(text.split(","))
                : value instanceof List<?> list ? list : List.of(value);
        return words.stream().allMatch(String.class::isInstance)
                ? words.stream()
                        .map(word -> word.toString().strip())
                        .filter(word -> !word.isEmpty())
                        .distinct()
                        .toList()
                : null;
    }
}
