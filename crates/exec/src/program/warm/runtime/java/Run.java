package dissent;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.Charset;

/** One run of a program, with streams and any threads of its own. What is public, the program uses. */
public final class Run {
    private static final long MILLISECONDS_TO_UNWIND = 50;
    private static final String ENCODING =
        System.getProperty("stdout.encoding", Charset.defaultCharset().name());
    private static final ThreadGroup THREADS = new ThreadGroup("main") {
        @Override
        public void uncaughtException(Thread thread, Throwable error) {
            if (current.printed == null) {
                super.uncaughtException(thread, error);
            }
        }
    };

    public static FileDescriptor in;
    public static FileDescriptor out;
    public static FileDescriptor err;
    private static volatile Run current;

    private final Wire wire;
    private final long start = System.nanoTime();
    private BufferedReader lines;
    private volatile int code;
    /** It is set when the run ends. What a {@code finally} prints after {@code exit} does not count. */
    private volatile int[] printed;

    Run(Wire wire) {
        this.wire = wire;
    }

    public static void exit(int code) {
        current.end(code);
        throw new Error("exit");
    }

    /** Java 25's own {@code IO.readln} would go on reading the input of the first run. */
    public static synchronized String readln() throws IOException {
        if (current.lines == null) {
            String encoding = System.getProperty("stdin.encoding", Charset.defaultCharset().name());
            current.lines = new BufferedReader(new InputStreamReader(System.in, encoding));
        }
        return current.lines.readLine();
    }

    public static String readln(String prompt) throws IOException {
        System.out.print(prompt);
        System.out.flush();
        return readln();
    }

    /** Runs it and reports. Says whether all its threads have ended. */
    boolean complete(Classes classes, String[] arguments) throws IOException, InterruptedException {
        current = this;
        try (FileInputStream input = new FileInputStream(Wire.STREAMS[0]);
            FileOutputStream output = new FileOutputStream(Wire.STREAMS[1], true);
            FileOutputStream errors = new FileOutputStream(Wire.STREAMS[2], true)) {
            in = input.getFD();
            out = output.getFD();
            err = errors.getFD();
            System.setIn(new BufferedInputStream(input));
            System.setOut(new PrintStream(new BufferedOutputStream(output, 128), true, ENCODING));
            System.setErr(new PrintStream(new BufferedOutputStream(errors, 128), true, ENCODING));
            // Starting a thread takes as long as a small run does.
            if (classes.needsOwnThread) {
                awaitThreads(new Thread(THREADS, () -> callMain(classes, arguments), "main"));
            } else {
                callMain(classes, arguments);
            }
            end(code);
            long took = System.nanoTime() - start;
            boolean isOver = haveUnwound();
            wire.report(code, took, printed);
            return isOver;
        }
    }

    private void awaitThreads(Thread main) throws InterruptedException {
        main.start();
        for (Thread thread = main; thread != null && printed == null; thread = running(false)) {
            thread.join(1);
        }
    }

    private void callMain(Classes classes, String[] arguments) {
        try {
            MainMethod.call(classes.forNewRun(), arguments);
        } catch (InvocationTargetException wrapped) {
            fail(wrapped.getCause());
        } catch (Throwable error) {
            fail(error);
        }
    }

    private synchronized void fail(Throwable error) {
        if (printed == null) {
            code = 1;
            THREADS.uncaughtException(Thread.currentThread(), error);
        }
    }

    private synchronized void end(int exitCode) {
        try {
            if (printed == null) {
                code = exitCode;
                printed = wire.printed();
            }
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    private static boolean haveUnwound() throws InterruptedException {
        for (Thread thread = running(true); thread != null; thread = running(true)) {
            thread.join(MILLISECONDS_TO_UNWIND);
            if (thread.isAlive()) {
                return false;
            }
        }
        return true;
    }

    /** Any thread of the run that has not ended. */
    private static Thread running(boolean evenADaemon) {
        Thread[] threads = new Thread[THREADS.activeCount() + 16];
        for (int left = THREADS.enumerate(threads); left-- > 0;) {
            if (evenADaemon || !threads[left].isDaemon()) {
                return threads[left];
            }
        }
        return null;
    }
}
