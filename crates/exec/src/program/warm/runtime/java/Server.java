package dissent;

import java.io.File;
import java.io.IOException;
import java.util.Locale;

/** The warm runtime of Java: {@code Server FOLDER CLASS} runs that class again and again in one JVM. */
final class Server {
    /** A program that leaves threads behind this soon does so every time. */
    private static final int FEW_RUNS = 3;

    private Server() {}

    public static void main(String[] program) throws IOException, InterruptedException {
        Wire wire = new Wire(System.getenv("DISSENT_WARM").split(" "));
        Classes classes = new Classes(new File(program[0]));
        if (classes.doubt != null) {
            wire.decline(classes.doubt);
        }
        Locale locale = Locale.getDefault();
        Runtime runtime = Runtime.getRuntime();
        for (long runs = 1;; runs++) {
            String[] arguments = wire.takeOrder();
            boolean isOver = new Run(wire).complete(classes.newLoader(), program[1], arguments);
            if (!isOver && runs <= FEW_RUNS) {
                wire.decline("it leaves threads running");
            } else if (!isOver) {
                wire.quit();
            }
            Locale.setDefault(locale);
            // Large arrays of earlier runs would otherwise fill the heap, and look like a run near its limit.
            if (runtime.totalMemory() - runtime.freeMemory() > runtime.maxMemory() / 4) {
                System.gc();
            }
        }
    }
}
