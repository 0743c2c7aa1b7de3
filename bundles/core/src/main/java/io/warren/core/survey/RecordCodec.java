package io.warren.core.survey;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * Writes a record as its components, in order. The reader's own types say what comes next, so the bytes name no class.
 *
 * <pre>
 * message   = version:u8, hash of the shape:i32, record
 * record    = for each component: present:u8 unless it is primitive, then its value if present
 * list, map = size, then the elements, or the keys and values in turn
 * </pre>
 *
 * The hash changes with any component's name or type, so a node of another release is refused, and never misread.
 */
public final class RecordCodec<T extends Record> {
    private static final int VERSION = 1;

    private final Class<T> type;
    private final Form<Object> form;

    public RecordCodec(Class<T> type) {
        this.type = type;
        this.form = formOf(type);
    }

    public byte[] encode(T value) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(bytes)) {
            out.writeByte(VERSION);
            out.writeInt(form.shape().hashCode());
            form.writer().write(out, value);
        } catch (IOException e) {
            throw new IllegalStateException(e);
        }
        return bytes.toByteArray();
    }

    /** Refuses, with an {@link IllegalArgumentException}, bytes that are not what this release writes. */
    public T decode(byte[] bytes) {
        try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes))) {
            if (in.readByte() != VERSION || in.readInt() != form.shape().hashCode()) {
                throw new IOException("it is in the format of another release");
            }
            return type.cast(form.reader().read(in));
        } catch (IOException e) {
            throw new IllegalArgumentException("cannot read a " + type.getSimpleName() + ": " + e, e);
        }
    }

    @SuppressWarnings("unchecked") // A form is only given values of the type that it was made for.
    private static Form<Object> formOf(Type type) {
        return (Form<Object>)
                (type instanceof ParameterizedType generic ? ofCollection(generic) : ofClass((Class<?>) type));
    }

    private static Form<?> ofCollection(ParameterizedType type) {
        Type[] arguments = type.getActualTypeArguments();
        if (type.getRawType() == List.class) {
            return listOf(formOf(arguments[0]));
        } else if (type.getRawType() == Map.class) {
            return mapOf(formOf(arguments[0]), formOf(arguments[1]));
        }
        throw new IllegalArgumentException("cannot send a " + type);
    }

    private static Form<?> ofClass(Class<?> type) {
        Form<?> leaf = Leaves.BY_TYPE.get(type);
        if (leaf != null) {
            return leaf;
        } else if (type.isEnum()) {
            Map<String, Object> constants = Arrays.stream(type.getEnumConstants())
                    .collect(Collectors.toMap(Object::toString, constant -> constant));
            return Leaves.TEXT.as(
                    Arrays.toString(type.getEnumConstants()),
                    Object::toString,
                    name -> Objects.requireNonNull(constants.get(name)));
        } else if (type.isRecord()) {
            Components components = new Components(type);
            return new Form<>(components.shape(), components::write, components::read);
        }
        throw new IllegalArgumentException("cannot send a " + type);
    }

    private static <E> Form<List<E>> listOf(Form<E> element) {
        return new Form<>(
                "[" + element.shape() + "]",
                (out, list) -> {
                    Leaves.writeNumber(out, list.size());
                    for (E each : list) {
                        element.writer().write(out, each);
                    }
                },
                in -> {
                    List<E> list = new ArrayList<>();
                    for (long left = Leaves.readNumber(in); left > 0; left--) {
                        list.add(element.reader().read(in));
                    }
                    return List.copyOf(list);
                });
    }

    private static Form<Map<Object, Object>> mapOf(Form<Object> key, Form<Object> value) {
        Form<Map.Entry<Object, Object>> entry = new Form<>(
                key.shape() + ":" + value.shape(),
                (out, pair) -> {
                    key.writer().write(out, pair.getKey());
                    value.writer().write(out, pair.getValue());
                },
                in -> Map.entry(key.reader().read(in), value.reader().read(in)));
        return listOf(entry).as("{" + entry.shape() + "}", map -> List.copyOf(map.entrySet()), pairs -> {
            Map<Object, Object> map = new LinkedHashMap<>();
            pairs.forEach(pair -> map.put(pair.getKey(), pair.getValue()));
            return map;
        });
    }

    private record Component(Method accessor, boolean primitive, Form<Object> form) {}

    private static final class Components {
        private final List<Component> components = new ArrayList<>();
        private final Constructor<?> constructor;

        Components(Class<?> type) {
            RecordComponent[] declared = type.getRecordComponents();
            for (RecordComponent component : declared) {
                Method accessor = component.getAccessor();
                accessor.setAccessible(true);
                components.add(
                        new Component(accessor, component.getType().isPrimitive(), formOf(component.getGenericType())));
            }
            try {
                constructor = type.getDeclaredConstructor(
                        Arrays.stream(declared).map(RecordComponent::getType).toArray(Class<?>[]::new));
            } catch (NoSuchMethodException e) {
                throw new IllegalStateException("a record lacks its canonical constructor", e);
            }
            constructor.setAccessible(true);
        }

        String shape() {
            return components.stream()
                    .map(component -> component.accessor().getName() + " "
                            + component.form().shape())
                    .collect(Collectors.joining(",", "(", ")"));
        }

        void write(DataOutput out, Object record) throws IOException {
            try {
                for (Component component : components) {
                    Object value = component.accessor().invoke(record);
                    if (!component.primitive()) {
                        out.writeBoolean(value != null);
                    }
                    if (value != null) {
                        component.form().writer().write(out, value);
                    }
                }
            } catch (ReflectiveOperationException e) {
                throw new IOException(e);
            }
        }

        Object read(DataInput in) throws IOException {
            Object[] values = new Object[components.size()];
            for (int i = 0; i < values.length; i++) {
                Component component = components.get(i);
                if (component.primitive() || in.readBoolean()) {
                    values[i] = component.form().reader().read(in);
                }
            }
            try {
                return constructor.newInstance(values);
            } catch (ReflectiveOperationException e) {
                throw new IOException(e);
            }
        }
    }
}
