package io.warren.formats;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Parses JSON into lists, scalars and {@link JsonObject}s, which remember where their fields stood. */
final class JsonTree {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Json.MAX_BYTES)
                    .build())
            .build();

    /** A value takes up to 250 bytes once parsed, though it may take three in the text, so the size of the text is no bound. */
    static final long MOST_VALUES_IN_A_FILE = Runtime.getRuntime().maxMemory() / 2 / 250;

    private static final long MOST_VALUES_IN_A_REQUEST = 20_000;

    private static final String BAD_NUMBER = "this is not a number that JSON can hold";

    /** Jackson's messages quote the text, so each is replaced by the advice for the first of these words in it. */
    private static final List<Map.Entry<String, String>> ADVICE = List.of(
            Map.entry("end-of-input", "the text ends before every quote and bracket is closed"),
            Map.entry("Unrecognized token", "expected a value; text needs double quotes"),
            Map.entry("comment", "JSON has no comments"),
            Map.entry("comma", "expected a comma or a closing bracket"),
            Map.entry("colon", "expected a colon"),
            Map.entry("double-quote", "expected a name in double quotes; no comma may follow the last field"),
            Map.entry("CTRL-CHAR", "a line break, tab or other control character must be escaped"),
            Map.entry("escape", "a backslash in text must be written twice"),
            Map.entry("UTF-", "the text is not UTF-8"),
            Map.entry("close marker", "this bracket does not match the one that is open"),
            Map.entry("Non-standard token", BAD_NUMBER),
            Map.entry("Number value", BAD_NUMBER),
            Map.entry("umeric value", BAD_NUMBER));

    /** Text that is not JSON, or that breaks a limit. */
    static final class Malformed extends Exception {
        private static final long serialVersionUID = 1L;

        final transient Place place;
        final String mistake;

        Malformed(Place place, String reason) {
            this.place = place;
            this.mistake = "invalid JSON: " + reason;
        }
    }

    private final JsonParser parser;

    private final long mostValues;
    private long values;

    private JsonTree(JsonParser parser, long mostValues) {
        this.parser = parser;
        this.mostValues = mostValues;
    }

    static Object parseOrRefuse(byte[] json) {
        try {
            return parse(json, MOST_VALUES_IN_A_REQUEST);
        } catch (Malformed e) {
            throw e.place.refuse(e.mistake);
        }
    }

    /** Takes UTF-8, UTF-16 and UTF-32, with a byte order mark or without. Of fields with one name the last counts. */
    static Object parse(byte[] json, long mostValues) throws Malformed {
        if (json.length > Json.MAX_BYTES) {
            throw new Malformed(Place.START, "the text is larger than " + Json.MAX_BYTES + " bytes");
        }
        try (JsonParser parser = FACTORY.createParser(json)) {
            return new JsonTree(parser, mostValues).document();
        } catch (IOException undecodable) {
            throw new Malformed(Place.START, "the text is not UTF-8");
        }
    }

    private Object document() throws IOException, Malformed {
        try {
            if (parser.nextToken() == null) {
                throw new Malformed(Place.START, "the text is empty");
            }
            Object value = value(0);
            if (parser.nextToken() != null) {
                throw new Malformed(here(), "more text follows the value");
            }
            return value;
        } catch (JsonProcessingException e) {
            String advice = ADVICE.stream()
                    .filter(entry -> e.getOriginalMessage().contains(entry.getKey()))
                    .map(Map.Entry::getValue)
                    .findFirst()
                    .orElse("expected a value; text needs double quotes, and no comma may follow the last element");
            throw new Malformed(placeOf(e.getLocation() == null ? parser.currentLocation() : e.getLocation()), advice);
        }
    }

    private Object value(int depth) throws IOException, Malformed {
        JsonToken token = parser.currentToken();
        if (++values > mostValues) {
            throw new Malformed(here(), "it has more than " + mostValues + " values");
        }
        if (token.isStructStart() && depth == Json.MAX_DEPTH) {
            throw new Malformed(here(), "it is nested deeper than " + Json.MAX_DEPTH + " levels");
        }
        return switch (token) {
            case START_OBJECT -> object(depth + 1);
            case START_ARRAY -> array(depth + 1);
            case VALUE_STRING -> parser.getText();
            case VALUE_NUMBER_INT -> Long.valueOf(parser.getLongValue());
            case VALUE_NUMBER_FLOAT -> real();
            case VALUE_TRUE, VALUE_FALSE -> Boolean.valueOf(parser.getBooleanValue());
            default -> Json.NULL;
        };
    }

    private Double real() throws IOException, Malformed {
        double real = parser.getDoubleValue();
        if (Double.isInfinite(real)) {
            throw new Malformed(here(), BAD_NUMBER);
        }
        return real;
    }

    private JsonObject object(int depth) throws IOException, Malformed {
        Place start = here();
        Map<String, JsonObject.Member> members = new LinkedHashMap<>();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            parser.nextToken();
            Place place = here();
            members.put(name, new JsonObject.Member(value(depth), place));
        }
        return new JsonObject(members, start);
    }

    private List<Object> array(int depth) throws IOException, Malformed {
        List<Object> elements = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            elements.add(value(depth));
        }
        return elements;
    }

    private Place here() {
        return placeOf(parser.currentTokenLocation());
    }

    private static Place placeOf(JsonLocation location) {
        return new Place(location.getLineNr(), location.getColumnNr());
    }
}
