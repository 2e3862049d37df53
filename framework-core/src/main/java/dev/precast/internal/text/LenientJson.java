package dev.precast.internal.text;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.util.function.ObjIntConsumer;

/**
 * Parses a hand-written definition file. This is the only use of Jackson for such files, so a browser build can replace
 * it.
 */
public final class LenientJson {
    private static final int MAX_DEPTH = 32;
    private static final JsonFactory JSON = JsonFactory.builder()
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .enable(JsonReadFeature.ALLOW_YAML_COMMENTS)
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES)
            .enable(JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)
            .enable(JsonReadFeature.ALLOW_LEADING_PLUS_SIGN_FOR_NUMBERS)
            .enable(JsonReadFeature.ALLOW_LEADING_DECIMAL_POINT_FOR_NUMBERS)
            .enable(JsonReadFeature.ALLOW_TRAILING_DECIMAL_POINT_FOR_NUMBERS)
            .build();

    private LenientJson() {}

    /**
     * Returns the root's position on the tape. On a syntax error it reports the problem with its line, or zero for
     * none, and returns -1.
     */
    public static int read(byte[] bytes, JsonTape tape, ObjIntConsumer<String> problem) {
        try (JsonParser parser = JSON.createParser(bytes)) {
            try {
                if (parser.nextToken() == null) {
                    problem.accept("the file is empty. Start it with { \"version\": 1 }.", 1);
                    return -1;
                }
                int root = tape.record(parser, MAX_DEPTH);
                if (parser.nextToken() == null) {
                    return root;
                }
                problem.accept(
                        "the file goes on after its end. Put everything inside one pair of { }.",
                        parser.currentTokenLocation().getLineNr());
            } catch (JsonEOFException e) {
                BracketScan trail = BracketScan.of(JSON, bytes, MAX_DEPTH);
                if (trail.unclosedLine > 0) {
                    problem.accept(trail.unclosed(), trail.unclosedLine);
                } else {
                    problem.accept(
                            "the file ends too soon. Close each quote, comment, [ and {.",
                            parser.currentLocation().getLineNr());
                }
            } catch (JsonProcessingException e) {
                explain(e, parser.currentLocation().getLineNr(), BracketScan.of(JSON, bytes, MAX_DEPTH), problem);
            }
        } catch (IOException e) {
            problem.accept("cannot be read: " + JsonProblems.explain(e.getMessage()), 0);
        }
        return -1;
    }

    private static void explain(
            JsonProcessingException e, int line, BracketScan trail, ObjIntConsumer<String> problem) {
        String message = String.valueOf(e.getOriginalMessage());
        // The parser also expects a comma in the middle of 1.5s, where the mistake is the missing quotes.
        if (message.contains("was expecting comma")
                && (line > trail.lastLine || message.matches("Unexpected character \\('[\"'{\\[].*"))) {
            problem.accept("cannot be read as JSON: a comma is missing after a value on this line.", trail.lastLine);
        } else if (trail.unclosedLine > 0
                && (message.contains("close marker") || message.contains("was expecting comma"))) {
            problem.accept(trail.unclosed(), trail.unclosedLine);
        } else {
            problem.accept("cannot be read as JSON: " + JsonProblems.explain(message), line);
        }
    }
}
