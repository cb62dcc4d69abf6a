package dissent;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** Calls a program's {@code main} as the JVM does. From Java 25 on it need be neither public nor static. */
final class MainMethod {
    private static final int FIRST_JAVA_WITH_ANY_MAIN = 25;

    private static final boolean TAKES_ANY_MAIN =
        Double.parseDouble(System.getProperty("java.specification.version")) >= FIRST_JAVA_WITH_ANY_MAIN;

    private MainMethod() {}

    static void call(Class<?> program, String[] arguments) throws ReflectiveOperationException {
        Method main = find(program);
        main.setAccessible(true);
        Object instance = null;
        if (!Modifier.isStatic(main.getModifiers()) && TAKES_ANY_MAIN) {
            Constructor<?> constructor = program.getDeclaredConstructor();
            constructor.setAccessible(true);
            instance = constructor.newInstance();
        }
        main.invoke(instance, main.getParameterCount() == 0 ? new Object[0] : new Object[] {arguments});
    }

    /** A {@code main} that takes the arguments comes before one that does not. */
    private static Method find(Class<?> program) throws NoSuchMethodException {
        if (TAKES_ANY_MAIN) {
            for (Class<?>[] parameters : new Class<?>[][] {{String[].class}, {}}) {
                for (Class<?> owner = program; owner != null; owner = owner.getSuperclass()) {
                    try {
                        Method main = owner.getDeclaredMethod("main", parameters);
                        if (!Modifier.isPrivate(main.getModifiers())) {
                            return main;
                        }
                    } catch (NoSuchMethodException absent) {
                        // A superclass may have it.
                    }
                }
            }
        }
        return program.getMethod("main", String[].class);
    }
}
