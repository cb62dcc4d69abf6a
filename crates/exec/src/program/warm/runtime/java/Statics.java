package dissent;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/** The static fields of classes that stay loaded between runs, and so keep their compiled code. */
final class Statics {
    /** Each field, with the zero of its type. */
    private final Map<Field, Object> zeros = new HashMap<>();
    private final Class<?> main;
    private Method initializer;

    Statics(ClassLoader loader, Collection<String> classes, String mainClass) throws ClassNotFoundException {
        for (String name : classes) {
            for (Field field : loader.loadClass(name).getDeclaredFields()) {
                if (Modifier.isStatic(field.getModifiers()) && !Modifier.isFinal(field.getModifiers())) {
                    field.setAccessible(true);
                    zeros.put(field, Array.get(Array.newInstance(field.getType(), 1), 0));
                }
            }
        }
        main = loader.loadClass(mainClass);
        for (Method method : main.getDeclaredMethods()) {
            if (method.getName().equals(ClassFile.CALLABLE_INITIALIZER)) {
                method.setAccessible(true);
                initializer = method;
            }
        }
    }

    void clear() throws IllegalAccessException {
        for (Map.Entry<Field, Object> zero : zeros.entrySet()) {
            zero.getKey().set(null, zero.getValue());
        }
    }

    /** Runs the main class's initializer, and returns that class. */
    Class<?> initialize() throws ReflectiveOperationException {
        if (initializer != null) {
            initializer.invoke(null);
        }
        return main;
    }
}
