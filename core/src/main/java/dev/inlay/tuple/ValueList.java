package dev.inlay.tuple;

/** The elements of a list, or the entries of a map, inside a row. */
public final class ValueList extends Values {
  private final Column element;
  private int size;

  ValueList(Column element) {
    super(new Storage[] {element.type().storage()}, 0, 0);
    this.element = element;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public Column column(int position) {
    return element;
  }

  /** Appends a null and returns its position, to be set: {@code list.setLong(list.add(), 7)}. */
  public int add() {
    ensureCapacity(size + 1);
    return size++;
  }

  /** Removes every element. */
  public void clear() {
    setAllNull(size);
    size = 0;
  }
}
