package dissent;

import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;

/** A program's classes. Each run has statics of its own: they are reset, or else it loads them anew. */
final class Classes {
    /** What keeps no state in the library, or only such as a run resets. */
    private static final Pattern PLAIN = Pattern.compile(String.join("|",
        "java/(lang|util|io|math|text)/[^/]*",
        "java/(util/(function|stream|regex|concurrent|random)|nio|time|lang/invoke|lang/runtime|awt/geom)/.*",
        "java/(awt/(Point|Polygon|Rectangle)|lang/reflect/Array)\\..*", "\\[.*", "kotlin/.*"));
    /** These classes of a jar are not the program's. They are loaded once, from the class path. */
    private static final Pattern KOTLINS_OWN =
        Pattern.compile("(kotlin|org/jetbrains|org/intellij|META-INF)/.*");
    private static final Pattern EXCEPT = Pattern.compile(String.join("|",
        "java/lang/System\\.(?!in$|out$|err$|set(In|Out|Err)$|arraycopy|currentTime|nanoTime|getProperty|getenv"
            + "|getSecurityManager|lineSeparator|identityHashCode|gc).*",
        "java/lang/Runtime\\.(?!getRuntime|.*Memory|availableProcessors|gc).*",
        "java/lang/Class\\.(?!desiredAssertionStatus|get(Simple|Canonical)?Name|getComponentType|isArray).*",
        "java/lang/(ClassLoader|Process.*|Thread\\.setDefault).*", "java/util/TimeZone\\.setDefault",
        "java/io/File\\.deleteOnExit"));
    /** {@link Run} stands in for these. */
    private static final Pattern OF_THE_PROCESS = Pattern.compile(
        "java/lang/System\\.exit|java/lang/IO\\.readln|java/io/FileDescriptor\\.(in|out|err)");

    private static final Pattern NEEDING_A_THREAD =
        Pattern.compile("Thread|concurrent|[pP]arallel|Timer|coroutines|System\\.exit");

    private final Map<String, ClassFile> files = new HashMap<>();
    private final Map<String, byte[]> redirected = new HashMap<>();
    private final String mainClass;
    private final boolean canBeReset;
    private Statics statics;
    /** Why its runs cannot share a process, if they cannot. */
    String doubt;
    /**
     * Whether it may start a thread or look at its own, or go on running after it has called {@code exit}.
     */
    boolean needsOwnThread;

    /** {@code program} is a folder of classes, or a jar that also holds Kotlin's library. */
    Classes(File program, String mainClass) throws IOException {
        this.mainClass = mainClass;
        if (program.isDirectory()) {
            read(program, "");
        } else {
            readJar(program);
        }
        ClassFile main = files.get(mainClass.replace('.', '/'));
        canBeReset = main != null && !main.isInterface()
            && files.values().stream().allMatch(file -> isResettable(file, main));
        if (canBeReset) {
            main.makeInitializerCallable();
        }
        for (Map.Entry<String, ClassFile> file : files.entrySet()) {
            List<ClassFile.Member> moved = new ArrayList<>();
            for (ClassFile.Member member : file.getValue().members) {
                String name = member.owner + "." + member.name;
                needsOwnThread |= NEEDING_A_THREAD.matcher(name).find();
                if (OF_THE_PROCESS.matcher(name).matches()) {
                    moved.add(member);
                } else if (!files.containsKey(member.owner) && !isPlain(name)) {
                    doubt = "it uses `" + name.replace('/', '.') + "`";
                }
            }
            redirected.put(file.getKey().replace('/', '.'), file.getValue().redirected(moved, "dissent/Run"));
        }
    }

    /**
     * Only the main class is initialized at a known time, just before {@code main}. Any other is when it is
     * first used, which may be after the input is read.
     */
    private static boolean isResettable(ClassFile file, ClassFile main) {
        return !file.hasPresetVariable && (file == main || !file.hasInitializer());
    }

    /** The main class, with all static state as at the start of a fresh run. */
    Class<?> forNewRun() throws ReflectiveOperationException {
        if (!canBeReset) {
            return newLoader().loadClass(mainClass);
        }
        if (statics == null) {
            statics = new Statics(newLoader(), redirected.keySet(), mainClass);
        }
        return statics.initialize();
    }

    /** Drops what the last run has left in static fields. */
    void clear() throws IllegalAccessException {
        if (statics != null) {
            statics.clear();
        }
    }

    private static boolean isPlain(String member) {
        return PLAIN.matcher(member).matches() && !EXCEPT.matcher(member).matches();
    }

    private void read(File folder, String prefix) throws IOException {
        for (File file : folder.listFiles()) {
            String name = prefix + file.getName();
            if (file.isDirectory()) {
                read(file, name + "/");
            } else if (name.endsWith(".class")) {
                add(name, Files.readAllBytes(file.toPath()));
            }
        }
    }

    private void readJar(File file) throws IOException {
        try (JarFile jar = new JarFile(file)) {
            for (JarEntry entry : Collections.list(jar.entries())) {
                String name = entry.getName();
                if (name.endsWith(".class") && !KOTLINS_OWN.matcher(name).matches()) {
                    byte[] contents = new byte[(int) entry.getSize()];
                    new DataInputStream(jar.getInputStream(entry)).readFully(contents);
                    add(name, contents);
                }
            }
        }
    }

    private void add(String fileName, byte[] contents) {
        files.put(fileName.substring(0, fileName.lastIndexOf('.')), new ClassFile(contents));
    }

    private ClassLoader newLoader() {
        return new ClassLoader(Classes.class.getClassLoader()) {
            @Override
            protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                byte[] bytes = redirected.get(name);
                if (bytes == null) {
                    return super.loadClass(name, resolve);
                }
                Class<?> loaded = findLoadedClass(name);
                return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
            }
        };
    }
}
