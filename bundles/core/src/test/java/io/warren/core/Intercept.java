package io.warren.core;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Wraps a real plugin so that a test can disturb one of its methods. */
final class Intercept {
    private Intercept() {}

    /** Runs {@code action} on the arguments, which it may change, before each call of the method. */
    static <T> T before(Class<T> type, T real, String method, Consumer<Object[]> action) {
        return around(type, real, method, (arguments, call) -> {
            action.accept(arguments);
            return call.get();
        });
    }

    /** Answers each call of the method with {@code advice}, which is given the arguments and the real call. */
    static <T> T around(Class<T> type, T real, String method, BiFunction<Object[], Supplier<Object>, Object> advice) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (proxy, called, arguments) -> {
                    if (called.getName().equals("equals")) {
                        return proxy == arguments[0];
                    }
                    Supplier<Object> call = () -> {
                        try {
                            return called.invoke(real, arguments);
                        } catch (InvocationTargetException | IllegalAccessException e) {
                            throw e.getCause() instanceof RuntimeException thrown
                                    ? thrown
                                    : new IllegalStateException(e);
                        }
                    };
                    return called.getName().equals(method) ? advice.apply(arguments, call) : call.get();
                }));
    }
}
