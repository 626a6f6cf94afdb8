(define (problem sokoban-level)
  ;; Title: Café <1> & "co"
  ;; Author: Zoë
  ;; #####
  ;; #+$*#
  ;; #####
  (:domain sokoban-sequential)
  (:objects
    dir-left dir-up dir-right dir-down - direction
    player-01 - player
    stone-01 - stone
    stone-02 - stone
    pos-1-1 - location
    pos-2-1 - location
    pos-3-1 - location
    pos-4-1 - location
    pos-5-1 - location
    pos-1-2 - location
    pos-2-2 - location
    pos-3-2 - location
    pos-4-2 - location
    pos-5-2 - location
    pos-1-3 - location
    pos-2-3 - location
    pos-3-3 - location
    pos-4-3 - location
    pos-5-3 - location
  )
  (:init
    (IS-NONGOAL pos-1-1)
    (IS-NONGOAL pos-2-1)
    (IS-NONGOAL pos-3-1)
    (IS-NONGOAL pos-4-1)
    (IS-NONGOAL pos-5-1)
    (IS-NONGOAL pos-1-2)
    (IS-GOAL pos-2-2)
    (MOVE-DIR pos-2-2 pos-3-2 dir-right)
    (IS-NONGOAL pos-3-2)
    (MOVE-DIR pos-3-2 pos-2-2 dir-left)
    (MOVE-DIR pos-3-2 pos-4-2 dir-right)
    (IS-GOAL pos-4-2)
    (MOVE-DIR pos-4-2 pos-3-2 dir-left)
    (IS-NONGOAL pos-5-2)
    (IS-NONGOAL pos-1-3)
    (IS-NONGOAL pos-2-3)
    (IS-NONGOAL pos-3-3)
    (IS-NONGOAL pos-4-3)
    (IS-NONGOAL pos-5-3)
    (at player-01 pos-2-2)
    (at stone-01 pos-3-2)
    (at stone-02 pos-4-2)
    (at-goal stone-02)
  )
  (:goal (and
    (at-goal stone-01)
    (at-goal stone-02)
  ))
)
