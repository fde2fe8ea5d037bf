package dev.inlay.singlenode;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Makes a socket that asks for every interface take the loopback one. Hadoop has no setting for the
 * address of its shuffle handler, or of an application master's servers.
 */
public final class LoopbackAgent implements ClassFileTransformer {
  private static final String ADDRESS = "java/net/InetAddress";
  private static final String BIND_ARGUMENTS =
      "(Ljava/net/ProtocolFamily;Ljava/io/FileDescriptor;Ljava/net/InetAddress;I)V";
  private static final int ADDRESS_ARGUMENT = 2;

  private boolean patched;

  private LoopbackAgent() {}

  /** Stops the JVM from starting if it binds sockets in another way. */
  public static void premain(String options, Instrumentation jvm)
      throws ClassNotFoundException, UnmodifiableClassException {
    Class<?> sockets = Class.forName("sun.nio.ch.Net", false, null);
    LoopbackAgent agent = new LoopbackAgent();
    jvm.addTransformer(agent, true);
    jvm.retransformClasses(sockets);
    jvm.removeTransformer(agent);
    if (!agent.patched) {
      throw new IllegalStateException("This JVM cannot be kept to loopback. Use Java 17.");
    }
  }

  @Override
  public byte[] transform(
      ClassLoader loader, String name, Class<?> loaded, ProtectionDomain domain, byte[] code) {
    if (!"sun/nio/ch/Net".equals(name)) {
      return null;
    }
    ClassWriter writer = new ClassWriter(0);
    ClassVisitor patcher =
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String method, String arguments, String signature, String[] thrown) {
            MethodVisitor body = super.visitMethod(access, method, arguments, signature, thrown);
            return method.equals("bind") && arguments.equals(BIND_ARGUMENTS) ? narrow(body) : body;
          }
        };
    new ClassReader(code).accept(patcher, 0);
    return writer.toByteArray();
  }

  /** Prepends {@code if (address.isAnyLocalAddress()) address = getLoopbackAddress();}. */
  private MethodVisitor narrow(MethodVisitor body) {
    return new MethodVisitor(Opcodes.ASM9, body) {
      @Override
      public void visitCode() {
        super.visitCode();
        Label specific = new Label();
        visitVarInsn(Opcodes.ALOAD, ADDRESS_ARGUMENT);
        visitMethodInsn(Opcodes.INVOKEVIRTUAL, ADDRESS, "isAnyLocalAddress", "()Z", false);
        visitJumpInsn(Opcodes.IFEQ, specific);
        visitMethodInsn(
            Opcodes.INVOKESTATIC, ADDRESS, "getLoopbackAddress", "()L" + ADDRESS + ";", false);
        visitVarInsn(Opcodes.ASTORE, ADDRESS_ARGUMENT);
        visitLabel(specific);
        visitFrame(Opcodes.F_SAME, 0, null, 0, null);
        patched = true;
      }
    };
  }
}
