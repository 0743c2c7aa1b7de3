package io.warren.itests.harness.agent;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** A Java agent that makes {@code FileChannel.force} begin with {@link SyncDelay#await}. */
public final class SlowDiskAgent implements ClassFileTransformer {
    private final Class<?> fileChannel = Class.forName("sun.nio.ch.FileChannelImpl");

    private SlowDiskAgent() throws ClassNotFoundException {}

    public static void premain(String arguments, Instrumentation instrumentation)
            throws ClassNotFoundException, UnmodifiableClassException {
        var agent = new SlowDiskAgent();
        instrumentation.addTransformer(agent, true);
        instrumentation.retransformClasses(agent.fileChannel);
        instrumentation.removeTransformer(agent);
    }

    @Override
    public byte @Nullable [] transform(
            ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
        if (!fileChannel.equals(redefined)) {
            return null;
        }
        var writer = new ClassWriter(0);
        new ClassReader(bytes).accept(new Channel(writer), 0);
        return writer.toByteArray();
    }

    private static final class Channel extends ClassVisitor {
        Channel(ClassVisitor next) {
            super(Opcodes.ASM9, next);
        }

        @Override
        public MethodVisitor visitMethod(int access, String name, String type, String signature, String[] thrown) {
            MethodVisitor method = super.visitMethod(access, name, type, signature, thrown);
            return name.equals("force") ? new Force(method) : method;
        }
    }

    private static final class Force extends MethodVisitor {
        Force(MethodVisitor next) {
            super(Opcodes.ASM9, next);
        }

        @Override
        public void visitCode() {
            super.visitCode();
            visitMethodInsn(Opcodes.INVOKESTATIC, Type.getInternalName(SyncDelay.class), "await", "()V", false);
        }
    }
}
