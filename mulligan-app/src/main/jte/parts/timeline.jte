@import dev.mulligan.app.html.Words
@import dev.mulligan.app.report.Story
@import dev.mulligan.core.AttemptRecord
@import java.util.List
@param List<Story> stories
@for(Story story : stories)
  <details class="run">
    <summary>
      <time datetime="${story.run().startedAt().toString()}">${Words.minute(story.run().startedAt())}</time>
      <span class="dots" role="img" aria-label="${Words.count(story.run().attempts().size(), "attempt")}">@for(AttemptRecord attempt : story.run().attempts())<i class="${story.tone(attempt).css()}"></i>@endfor</span>
      <bdi>${story.run().route()}</bdi>
      <span class="ending ${story.tone().css()}">${story.ending()} <span class="tag">${story.cause()}</span></span>
    </summary>
    @template.parts.attempts(story = story)
  </details>
@endfor
