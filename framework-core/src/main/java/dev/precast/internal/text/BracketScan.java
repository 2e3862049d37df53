package dev.precast.internal.text;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;

/** Reads a broken file a second time, to find the line of a mistake that the parser notices only later. */
final class BracketScan {
    private record Opening(String bracket, int line, int indent) {}

    /** The line of the last token that could be read. */
    int lastLine;

    /** The line of the first bracket that the indentation shows to be unclosed; zero for none. */
    int unclosedLine;

    private String bracket = "";

    private BracketScan() {}

    static BracketScan of(JsonFactory json, byte[] bytes, int maxDepth) throws IOException {
        BracketScan trail = new BracketScan();
        try (JsonParser parser = json.createParser(bytes)) {
            trail.follow(parser, maxDepth);
            return trail;
        } catch (JsonProcessingException endOfWhatCanBeRead) {
            return trail;
        }
    }

    private void follow(JsonParser parser, int maxDepth) throws IOException {
        Deque<Opening> open = new ArrayDeque<>();
        int indent = 0;
        for (JsonToken token = parser.nextToken();
                token != null && open.size() <= maxDepth;
                token = parser.nextToken()) {
            JsonLocation place = parser.currentTokenLocation();
            Opening inner = open.peek();
            if (place.getLineNr() > lastLine) {
                lastLine = place.getLineNr();
                indent = place.getColumnNr();
                // A bracket's content is indented further than its line, unless the file does not indent at all.
                if (unclosedLine == 0
                        && inner != null
                        && inner.indent > 1
                        && (token.isStructEnd() ? indent < inner.indent : indent <= inner.indent)) {
                    unclosedLine = inner.line;
                    bracket = inner.bracket;
                }
            }
            if (token.isStructStart()) {
                open.push(new Opening(token.asString(), lastLine, indent));
            } else if (token.isStructEnd()) {
                open.pop();
            }
        }
    }

    String unclosed() {
        return "a bracket is never closed. To judge by the indentation, it is a " + bracket + " on this line.";
    }
}
