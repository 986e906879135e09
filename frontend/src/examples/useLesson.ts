import { useIsMutating, useMutation } from "@tanstack/react-query";
import { postJson } from "../api/client";
import { builtIn, queryClient } from "../api/queries";
import type { Lesson, LessonProgress, Look, SessionChange } from "../api/types.gen";
import { useStatus } from "../api/useLiveStatus";
import { useDispatch } from "../shell/workspace";
import { pages } from "../shell/workspaceState";

const mutationKey = ["lesson"];

export function useLesson() {
  const dispatch = useDispatch();
  const status = useStatus();

  /** Turns the window to what a step is about. */
  function show(look: Look, pod: string) {
    dispatch({ type: "clearPanels" });
    dispatch({ type: "go", page: pages.find((page) => page === look.page) ?? "cluster" });
    if (pod) dispatch({ type: "select", pod, tab: look.tab ?? "Decision" });
  }

  const { mutate } = useMutation({
    mutationKey,
    async mutationFn({ name, step, first }: { name: string; step: number; first?: string[] }) {
      if (step === 1) show({}, "");
      if (first) await postJson(first, { wish: "Example" } satisfies SessionChange);
      const { pod } = await postJson<LessonProgress>(["lessons", name], step);
      const lessons = await queryClient.fetchQuery(builtIn<Lesson[]>(["lessons"]));
      show(lessons.find((lesson) => lesson.name === name)?.steps[step - 1]?.look ?? {}, pod);
    },
    onError: (error) => dispatch({ type: "toast", toast: { text: error.message, tone: "bad" } }),
  });

  /** A lesson needs an empty cluster. It takes the place of another lesson, and leaves saved work of one's own as it is. */
  function begin(name: string) {
    const used = !status?.blank || status.config !== "default";
    const ownWork = !status?.blank && !status?.lesson;
    if (ownWork && status?.session) return mutate({ name, step: 1, first: ["sessions", "new"] });
    const run = () => mutate({ name, step: 1, first: used ? ["reset"] : undefined });
    if (!ownWork) return run();
    const text = "An example starts from an empty cluster, and this one is not saved. Undo can bring it back.";
    dispatch({
      type: "dialog",
      dialog: { type: "confirm", title: "Replace this cluster?", text, verb: "Replace", run },
    });
  }

  return { begin, play: mutate, show, playing: useIsMutating({ mutationKey }) > 0 };
}
