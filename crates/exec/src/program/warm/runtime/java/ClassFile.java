package dissent;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** A compiled class: the members that it uses, its static state, and ways to change both. */
final class ClassFile {
    private static final int COUNT_AT = 8;
    private static final int TEXT = 1, LONG = 5, DOUBLE = 6, CLASS = 7, FIELD = 9, INTERFACE_METHOD = 11;
    /** Of the constant with each tag, after the tag. A text is followed by its bytes. */
    private static final int[] SIZES = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

    /** The static initializer's name, and one of the same length under which it can be called. */
    private static final String INITIALIZER = "<clinit>";
    static final String CALLABLE_INITIALIZER = "$clinit$";

    static final class Member {
        String owner;
        String name;
        private int at;
    }

    private final ByteBuffer bytes;
    /** Where each constant's contents start. */
    private final int[] places;
    private final int end;
    /** Where the flags are of each static field that the initializer or a run may set. */
    private final List<Integer> variables = new ArrayList<>();
    /** Where the name of the static initializer is, or 0 if there is none. */
    private int initializer;
    /** Whether a variable has a first value that the initializer does not set. */
    boolean hasPresetVariable;
    final List<Member> members = new ArrayList<>();

    ClassFile(byte[] contents) {
        bytes = ByteBuffer.wrap(contents);
        places = new int[bytes.getChar(COUNT_AT)];
        int at = COUNT_AT + 2;
        for (int index = 1; index < places.length; index++) {
            int tag = bytes.get(at++);
            places[index] = at;
            at += SIZES[tag] + (tag == TEXT ? bytes.getChar(at) : 0);
            if (tag == LONG || tag == DOUBLE) {
                index++;
            }
        }
        end = at;
        for (int place : places) {
            if (place > 0 && bytes.get(place - 1) >= FIELD && bytes.get(place - 1) <= INTERFACE_METHOD) {
                Member member = new Member();
                member.owner = text(follow(follow(place)));
                member.name = text(follow(follow(place + 2)));
                member.at = place;
                members.add(member);
            }
        }
        readFieldsAndMethods();
    }

    /**
     * After the constants come the class's flags, name, superclass and interfaces. Then each field and each
     * method has its flags, name, type and attributes.
     */
    private void readFieldsAndMethods() {
        int at = end + 8 + 2 * bytes.getChar(end + 6);
        for (boolean areFields : new boolean[] {true, false}) {
            int count = bytes.getChar(at);
            at += 2;
            while (count-- > 0) {
                int start = at;
                boolean isPreset = false;
                at += 8;
                for (int attributes = bytes.getChar(start + 6); attributes > 0; attributes--) {
                    isPreset |= text(follow(at)).equals("ConstantValue");
                    at += 6 + bytes.getInt(at + 2);
                }
                if (areFields) {
                    noteField(start, isPreset);
                } else if (text(follow(start + 2)).equals(INITIALIZER)) {
                    initializer = follow(start + 2);
                }
            }
        }
    }

    private void noteField(int at, boolean isPreset) {
        int flags = bytes.getChar(at);
        if (Modifier.isStatic(flags) && !isPreset) {
            variables.add(at);
        }
        hasPresetVariable |= Modifier.isStatic(flags) && !Modifier.isFinal(flags) && isPreset;
    }

    boolean hasInitializer() {
        return initializer != 0;
    }

    boolean isInterface() {
        return Modifier.isInterface(bytes.getChar(end));
    }

    /** Makes the static initializer an ordinary method, which may then set the final fields too. */
    void makeInitializerCallable() {
        if (hasInitializer()) {
            byte[] name = CALLABLE_INITIALIZER.getBytes(StandardCharsets.UTF_8);
            System.arraycopy(name, 0, bytes.array(), initializer + 2, name.length);
            variables.forEach(at -> bytes.putChar(at, (char) (bytes.getChar(at) & ~Modifier.FINAL)));
        }
    }

    /** From the index of a constant to that constant. */
    private int follow(int at) {
        return places[bytes.getChar(at)];
    }

    private String text(int at) {
        return new String(bytes.array(), at + 2, bytes.getChar(at), StandardCharsets.UTF_8);
    }

    /** The class, with some members taken from another owner. */
    byte[] redirected(List<Member> moved, String owner) throws IOException {
        int count = places.length;
        bytes.putChar(COUNT_AT, (char) (count + 2));
        for (Member member : moved) {
            bytes.putChar(member.at, (char) (count + 1));
        }
        ByteArrayOutputStream contents = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(contents);
        out.write(bytes.array(), 0, end);
        out.writeByte(TEXT);
        out.writeUTF(owner);
        out.writeByte(CLASS);
        out.writeChar(count);
        out.write(bytes.array(), end, bytes.capacity() - end);
        return contents.toByteArray();
    }
}
