package dissent;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** A program's classes. Each run loads them anew, and so has statics of its own. */
final class Classes {
    /** What keeps no state in the library, or only such as a run resets. */
    private static final Pattern PLAIN = Pattern.compile(String.join("|",
        "java/(lang|util|io|math|text)/[^/]*",
        "java/(util/(function|stream|regex|concurrent|random)|nio|time|lang/invoke|lang/runtime|awt/geom)/.*",
        "java/(awt/(Point|Polygon|Rectangle)|lang/reflect/Array)\\..*", "\\[.*"));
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

    private final Map<String, ClassFile> files = new HashMap<>();
    private final Map<String, byte[]> redirected = new HashMap<>();
    /** Why its runs cannot share a process, if they cannot. */
    String doubt;

    Classes(File folder) throws IOException {
        read(folder, "");
        for (Map.Entry<String, ClassFile> file : files.entrySet()) {
            List<ClassFile.Member> moved = new ArrayList<>();
            for (ClassFile.Member member : file.getValue().members) {
                String name = member.owner + "." + member.name;
                if (OF_THE_PROCESS.matcher(name).matches()) {
                    moved.add(member);
                } else if (!files.containsKey(member.owner) && !isPlain(name)) {
                    doubt = "it uses `" + name.replace('/', '.') + "`";
                }
            }
            redirected.put(file.getKey().replace('/', '.'), file.getValue().redirected(moved, "dissent/Run"));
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
                files.put(name.substring(0, name.lastIndexOf('.')),
                    new ClassFile(Files.readAllBytes(file.toPath())));
            }
        }
    }

    ClassLoader newLoader() {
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
