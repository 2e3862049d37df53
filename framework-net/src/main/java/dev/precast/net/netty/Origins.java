package dev.precast.net.netty;

import java.net.IDN;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The sites whose pages may connect. Without the check, any page that a player visits could reach the server as them. */
final class Origins {
    private static final String ANY = "*";

    /** Scheme, host and port. java.net.URI finds no host in some names that browsers load, such as game_server.lan. */
    private static final Pattern ORIGIN =
            Pattern.compile("([a-z][a-z0-9+.-]*)://(\\[[0-9a-f:.]+\\]|[\\p{L}\\p{M}\\p{N}_.-]+)(?::([0-9]{1,5}))?/?");

    private final Set<String> allowed = new HashSet<>();

    Origins(String... origins) {
        for (String origin : origins) {
            allowed.add(origin.equals(ANY) ? ANY : asBrowsersSendIt(origin));
        }
    }

    /** An empty list is admitted: browsers always name an origin, so such a client is not a page. */
    boolean admit(List<String> named) {
        return allowed.contains(ANY)
                || named.stream().allMatch(origin -> allowed.contains(origin.toLowerCase(Locale.ROOT)));
    }

    private static String asBrowsersSendIt(String origin) {
        String problem = "'" + origin
                + "' is not an origin. Give a scheme and a host, and any port but no path, as in https://game.example:8443.";
        Matcher parts = ORIGIN.matcher(origin.strip().toLowerCase(Locale.ROOT));
        if (!parts.matches()) {
            throw new IllegalArgumentException(problem);
        }
        String scheme = parts.group(1);
        int usualPort = scheme.equals("https") ? 443 : 80;
        int port = parts.group(3) == null ? usualPort : Integer.parseInt(parts.group(3));
        if (port > 65_535) {
            throw new IllegalArgumentException(problem);
        }
        try {
            // Browsers send an international name in Punycode.
            return scheme + "://" + IDN.toASCII(parts.group(2)) + (port == usualPort ? "" : ":" + port);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(problem, e);
        }
    }
}
