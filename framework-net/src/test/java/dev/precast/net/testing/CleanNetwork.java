package dev.precast.net.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBufAllocator;
import io.netty.util.ResourceLeakDetector;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Fails a test that leaks a Netty buffer, leaves a transport's thread running, or logs a warning or a stack trace. It
 * reads the log from standard error, where slf4j-simple writes it.
 */
public final class CleanNetwork implements BeforeEachCallback, AfterEachCallback {
    private static final int THREAD_WAIT_MILLIS = 20_000;

    private final ByteArrayOutputStream log = new ByteArrayOutputStream();
    private PrintStream standardError;

    @Override
    public void beforeEach(ExtensionContext context) {
        ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.PARANOID);
        log.reset();
        standardError = System.err;
        System.setErr(new PrintStream(log, true, UTF_8));
    }

    @Override
    public void afterEach(ExtensionContext context) throws InterruptedException {
        try {
            for (Thread thread : transportThreads()) {
                thread.join(THREAD_WAIT_MILLIS);
            }
            // A leak is reported at the first allocation after the collector has queued the lost buffer.
            System.gc();
            LockSupport.parkNanos(10_000_000);
            ByteBufAllocator.DEFAULT.directBuffer(1).release();
        } finally {
            System.setErr(standardError);
        }
        assertThat(transportThreads()).as("threads left running").isEmpty();
        // The JVM's own notices start with "WARNING:", and are not the library's.
        assertThat(log.toString(UTF_8)).as("the log").doesNotContain(" WARN ", " ERROR ", "\tat ");
    }

    public static List<Thread> transportThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("precast-net"))
                .toList();
    }
}
