package dev.precast.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.precast.internal.text.Printable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Turns the files of one set into trees of nodes, within the limits on size and nesting. */
final class Syntax {
    static final int MAX_SET_MEBIBYTES = 8;
    static final int MAX_DEPTH = 32;

    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .enable(JsonReadFeature.ALLOW_YAML_COMMENTS)
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES)
            .enable(JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)
            .enable(JsonReadFeature.ALLOW_LEADING_PLUS_SIGN_FOR_NUMBERS)
            .enable(JsonReadFeature.ALLOW_LEADING_DECIMAL_POINT_FOR_NUMBERS)
            .enable(JsonReadFeature.ALLOW_TRAILING_DECIMAL_POINT_FOR_NUMBERS)
            .build();

    private int bytesLeft = MAX_SET_MEBIBYTES << 20;

    /** The file's tree; empty after a problem that leaves its content unknown. */
    Optional<Node> parse(Input input, Report.Page page) {
        try (InputStream stream = input.opener().open()) {
            byte[] bytes = stream.readNBytes(bytesLeft + 1);
            if (bytes.length <= bytesLeft) {
                bytesLeft -= bytes.length;
                return parse(bytes, page);
            }
            page.add(0, "is too large. The files of one set may hold " + MAX_SET_MEBIBYTES + " MiB in all.");
        } catch (NoSuchFileException e) {
            page.add(0, "cannot be read: there is no such file.");
        } catch (AccessDeniedException e) {
            page.add(0, "cannot be read: permission is denied.");
        } catch (IOException e) {
            page.add(0, "cannot be read: " + Printable.jsonProblem(e.getMessage()));
        }
        return Optional.empty();
    }

    private static Optional<Node> parse(byte[] bytes, Report.Page page) throws IOException {
        try (JsonParser parser = JSON.createParser(bytes)) {
            try {
                if (parser.nextToken() == null) {
                    page.add(1, "the file is empty. Start it with { \"version\": 1 }.");
                    return Optional.empty();
                }
                Node root = value(parser, page, 1);
                if (parser.nextToken() == null) {
                    return Optional.of(root);
                }
                page.add(line(parser), "the file goes on after its end. Put everything inside one pair of { }.");
            } catch (JsonEOFException e) {
                page.add(
                        parser.currentLocation().getLineNr(),
                        "the file ends too soon. Close each quote, comment, [ and {.");
            } catch (JsonProcessingException e) {
                page.add(
                        parser.currentLocation().getLineNr(),
                        "cannot be read as JSON: " + Printable.jsonProblem(e.getOriginalMessage()));
            }
            return Optional.empty();
        }
    }

    private static Node value(JsonParser parser, Report.Page page, int depth) throws IOException {
        int line = line(parser);
        JsonToken token = parser.currentToken();
        if (token.isStructStart() && depth > MAX_DEPTH) {
            throw new JsonParseException(parser, "it nests more than " + MAX_DEPTH + " levels deep");
        }
        Object content = switch (token) {
            case START_OBJECT -> members(parser, page, depth);
            case START_ARRAY -> items(parser, page, depth);
            case VALUE_STRING -> parser.getText();
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> parser.getDoubleValue();
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            default -> null;
        };
        return new Node(page, line, content);
    }

    private static Node.Member[] members(JsonParser parser, Report.Page page, int depth) throws IOException {
        List<Node.Member> members = new ArrayList<>();
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String name = parser.currentName();
            Node key = new Node(page, line(parser), name);
            parser.nextToken();
            members.add(new Node.Member(name, key, value(parser, page, depth + 1)));
        }
        return members.toArray(Node.Member[]::new);
    }

    private static Node[] items(JsonParser parser, Report.Page page, int depth) throws IOException {
        List<Node> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            items.add(value(parser, page, depth + 1));
        }
        return items.toArray(Node[]::new);
    }

    private static int line(JsonParser parser) {
        return parser.currentTokenLocation().getLineNr();
    }
}
