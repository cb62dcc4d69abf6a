package dissent;

import java.io.File;
import java.io.IOException;
import java.util.Locale;
import java.util.jar.JarFile;

/**
 * The warm runtime of Java and Kotlin. {@code Server FOLDER CLASS} or {@code Server JAR} runs a program again
 * and again in one JVM.
 */
final class Server {
    /** A program that leaves threads behind this soon does so every time. */
    private static final int FEW_RUNS = 3;

    private Server() {}

    public static void main(String[] program)
        throws IOException, InterruptedException, IllegalAccessException {
        Wire wire = new Wire(System.getenv("DISSENT_WARM").split(" "));
        String mainClass = program.length > 1 ? program[1] : mainClassOf(program[0]);
        Classes classes = new Classes(new File(program[0]), mainClass);
        if (classes.doubt != null) {
            wire.decline(classes.doubt);
        }
        Locale locale = Locale.getDefault();
        Runtime runtime = Runtime.getRuntime();
        for (long runs = 1;; runs++) {
            String[] arguments = wire.takeOrder();
            boolean isOver = new Run(wire).complete(classes, arguments);
            if (!isOver && runs <= FEW_RUNS) {
                wire.decline("it leaves threads running");
            } else if (!isOver) {
                wire.quit();
            }
            classes.clear();
            Locale.setDefault(locale);
            // Large arrays of earlier runs would otherwise fill the heap, and look like a run near its limit.
            if (runtime.totalMemory() - runtime.freeMemory() > runtime.maxMemory() / 4) {
                System.gc();
            }
        }
    }

    private static String mainClassOf(String path) throws IOException {
        try (JarFile jar = new JarFile(path)) {
            return jar.getManifest().getMainAttributes().getValue("Main-Class");
        }
    }
}
