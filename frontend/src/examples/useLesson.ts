import { useIsMutating, useMutation } from "@tanstack/react-query";
import { post, postJson } from "../api/client";
import { builtIn, queryClient } from "../api/queries";
import type { Lesson, LessonProgress, Look } from "../api/types.gen";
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
    async mutationFn({ name, step, reset }: { name: string; step: number; reset?: boolean }) {
      if (step === 1) show({}, "");
      if (reset) await post(["reset"], "");
      const { pod } = await postJson<LessonProgress>(["lessons", name], step);
      const lessons = await queryClient.fetchQuery(builtIn<Lesson[]>(["lessons"]));
      show(lessons.find((lesson) => lesson.name === name)?.steps[step - 1]?.look ?? {}, pod);
    },
    onError: (error) => dispatch({ type: "toast", toast: { text: error.message, tone: "bad" } }),
  });

  /** A lesson needs an empty cluster. One that holds only another lesson is not worth a question. */
  function begin(name: string) {
    const run = () => mutate({ name, step: 1, reset: !status?.blank || status.config !== "default" });
    if (status?.blank || status?.lesson) return run();
    const text = "An example starts from an empty cluster, so every object and recorded decision here will be removed.";
    dispatch({
      type: "dialog",
      dialog: { type: "confirm", title: "Replace this cluster?", text, verb: "Replace", run },
    });
  }

  return { begin, play: mutate, show, playing: useIsMutating({ mutationKey }) > 0 };
}
