package dev.precast.examples.cli;

import dev.precast.examples.tools.cookbook.Recipe;
import dev.precast.examples.tools.scenario.LabScenario;
import dev.precast.examples.tools.scenario.Scenario;
import dev.precast.net.netty.NettyTransport;
import dev.precast.net.netty.ServerTrust;
import dev.precast.world.Recording;
import java.math.BigDecimal;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.TypeConversionException;

/**
 * Argument checks and converters that several commands use. A wrong value becomes a usage error, with exit status 2.
 */
final class Arguments {
    /** A day. */
    static final int MAX_SECONDS = 86_400;

    private Arguments() {}

    static void requireWithin(CommandSpec command, String option, double value, int least, int most) {
        if (!(value >= least && value <= most)) {
            throw new ParameterException(
                    command.commandLine(),
                    option + " must be from " + least + " to " + most + ", but was " + plain(value) + ".");
        }
    }

    /** Checks an output path before the work starts. Null passes, for an option that was not given. */
    static void requireFileInFolder(CommandSpec command, String option, @Nullable Path file) {
        if (file != null
                && (Files.isDirectory(file)
                        || !Files.isDirectory(file.toAbsolutePath().resolveSibling(".")))) {
            throw new ParameterException(
                    command.commandLine(), option + " must name a file in a folder that exists, but was " + file + ".");
        }
    }

    /** Opens a recording, and adds the file's name to any error. */
    static Recording openRecording(Path file) {
        try {
            return Recording.open(file);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(file + ": " + e.getMessage(), e);
        }
    }

    /** Formats a number without trailing zeros: 150 instead of 150.0. */
    static String plain(double number) {
        return Double.isFinite(number)
                ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
                : Double.toString(number);
    }

    /** The error message for a scenario name that a command does not accept. */
    static String notOneOf(String name, Collection<?> known) {
        return named(name, LabScenario.all()).isPresent()
                ? "'" + name + "' needs two scripted players and a view of the server, so only lab runs it"
                : "'" + name + "' is not one of " + known;
    }

    private static <T> Optional<T> named(String name, List<T> all) {
        return all.stream()
                .filter(each -> each.toString().equalsIgnoreCase(name))
                .findFirst();
    }

    /** The values of {@code --transport}. */
    enum Stack {
        DEFAULT,
        QUIC,
        TCP;

        NettyTransport.Builder builder() {
            return switch (this) {
                case DEFAULT -> NettyTransport.tcpAndUdp();
                case QUIC -> NettyTransport.quic();
                case TCP -> NettyTransport.tcp();
            };
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Converts a scenario's name. Its error lists each valid name once, where picocli's would list two spellings. */
    static final class ScenarioName implements ITypeConverter<Scenario> {
        @Override
        public Scenario convert(String name) {
            List<Scenario> all = List.of(Scenario.values());
            return named(name, all).orElseThrow(() -> new TypeConversionException(notOneOf(name, all)));
        }
    }

    /** Like {@link ScenarioName}, with the duels. It lists the names for help too. */
    static final class LabScenarioName implements ITypeConverter<LabScenario>, Iterable<String> {
        @Override
        public LabScenario convert(String name) {
            List<LabScenario> all = LabScenario.all();
            return named(name, all).orElseThrow(() -> new TypeConversionException(notOneOf(name, all)));
        }

        @Override
        public Iterator<String> iterator() {
            return LabScenario.all().stream().map(Object::toString).iterator();
        }
    }

    /** Like {@link ScenarioName}, for the cookbook. */
    static final class RecipeName implements ITypeConverter<Recipe> {
        @Override
        public Recipe convert(String name) {
            List<Recipe> all = List.of(Recipe.values());
            return named(name, all)
                    .orElseThrow(() -> new TypeConversionException("'" + name + "' is not one of " + all));
        }
    }

    /** Reads {@code HOST:PORT}, with an IPv6 address in brackets. */
    static final class HostAndPort implements ITypeConverter<InetSocketAddress> {
        private static final Pattern FORM = Pattern.compile("(\\[[^\\]]+]|[^:\\s]+):(\\d{1,5})");

        @Override
        public InetSocketAddress convert(String text) {
            Matcher parts = FORM.matcher(text);
            int port = parts.matches() ? Integer.parseInt(parts.group(2)) : 0;
            if (port < 1 || port > 65_535) {
                throw new TypeConversionException("'" + text + "' is not HOST:PORT with a port from 1 to 65535");
            }
            return new InetSocketAddress(parts.group(1), port);
        }
    }

    /** Reads a certificate's fingerprint. */
    static final class Fingerprint implements ITypeConverter<ServerTrust> {
        @Override
        public ServerTrust convert(String hex) {
            try {
                return ServerTrust.pinned(hex);
            } catch (IllegalArgumentException e) {
                throw new TypeConversionException(e.getMessage());
            }
        }
    }
}
