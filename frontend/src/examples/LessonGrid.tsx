import type { Lesson } from "../api/types.gen";
import { count } from "../ui/format";
import styles from "./LessonGrid.module.css";
import { useLesson } from "./useLesson";

export function LessonGrid({ lessons }: { lessons: Lesson[] }) {
  const { begin, playing } = useLesson();
  return (
    <ul className={styles.grid}>
      {lessons.map(({ name, title, topic, summary, steps }) => (
        <li key={name}>
          <button type="button" disabled={playing} onClick={() => begin(name)}>
            <strong>{title}</strong>
            <span>{summary}</span>
            <small>
              {topic} · {count(steps.length, "step")}
            </small>
          </button>
        </li>
      ))}
    </ul>
  );
}
